from collections import Counter
from itertools import combinations

import cv2
import numpy as np
import pypdfium2
import pytest

from robots import languages
from robots.engine import Card, Program
from robots.missions import CHAPTERS
from tests.vision.deck.column_scanner import scan_strips
from tests.vision.deck.test_pdf import POINTS_PER_MM, pixels_of
from vision.deck import starter_pdf
from vision.deck.faces import printed_face
from vision.deck.pdf import PAPERS
from vision.deck.raster import paint
from vision.deck.shapes import place
from vision.deck.sheets import AREA
from vision.deck.starter import CARDS, MOST_TEAMS, corner, mark_place, team_mark
from vision.geometry import WIDE, card_format
from vision.reader import read_photo

PATROL = Program.from_text("enemy 1-3\n yes: attack\n no: edge 1\n  yes: turn-left\n  no: forward")
PER_MM = 3.5


def every_face():
    """A bot with each different card of the sheet, and all ten questions."""
    actions = [card for card in Card if card.is_action] + [Card.FORWARD] * 3
    waiting = [{"card": card.value} for card in actions]
    for card, numbers in CARDS[:10]:
        yes, no, *waiting = waiting
        waiting.append({"card": card.value, "yes": yes, "no": no} | ({"numbers": list(numbers)} if numbers else {}))
    return Program.from_json(*waiting)


def cut_and_laid_out(program, paper, scale, teams, seed, code=languages.SOURCE):
    """A JPEG of the last sheet's cards in rows on a dark table, each cut a little off and laid a little askew."""
    rng, dots = np.random.default_rng(seed), PER_MM * scale
    *_, page = pypdfium2.PdfDocument(starter_pdf(paper, teams, languages.language(code)))
    sheet, origin = pixels_of(page, dots), (np.array(PAPERS[paper]) - AREA) / 2
    table, left_over = np.full((round(45 * dots * (program.depth + 1)), round(560 * dots), 3), 70, np.uint8), [*CARDS]
    row, y = [program], 25
    while row:
        x = 280 - sum(card_format(node.card.code).width + 9 for node in row) / 2
        for node in row:
            index = left_over.index((node.card, node.numbers))
            left_over[index], size = None, card_format(node.card.code)
            start = origin + corner(index)
            box = np.array([start, np.add(start, (size.width, size.height))]) + rng.uniform(-0.6, 0.6, (2, 2))
            (left, top), (right, bottom) = np.rint(box * dots).astype(int)
            pose = cv2.getRotationMatrix2D((0, 0), rng.uniform(-4, 4), 1) + dots * np.array([[0, 0, x], [0, 0, y]])
            cv2.warpAffine(
                sheet[top:bottom, left:right], pose, table.shape[1::-1], table, borderMode=cv2.BORDER_TRANSPARENT
            )
            x += size.width + 9
        row, y = [child for node in row for child in node.children], y + 45
    photo = cv2.cvtColor(table, cv2.COLOR_RGB2GRAY if seed % 2 else cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", cv2.GaussianBlur(photo, (0, 0), 0.7), [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def test_one_sheet_is_enough_for_patrol_and_for_each_mission_of_four_chapters():
    missions = [built_in for chapter in CHAPTERS[:4] for built_in in chapter.missions]
    bots = [PATROL, *(each.solution for each in missions), *(each.mission.starter for each in missions)]
    for bot in filter(None, bots):
        assert not Counter((node.card, node.numbers) for node in bot.walk()) - Counter(CARDS), bot.to_text()


@pytest.mark.parametrize("paper", PAPERS)
def test_the_sheet_fits_the_paper_and_every_cut_goes_right_across_it(paper):
    (page,) = pypdfium2.PdfDocument(starter_pdf(paper))
    assert np.array(page.get_size()) / POINTS_PER_MM == pytest.approx(PAPERS[paper], abs=0.01)
    ink = pixels_of(page, 2).min(axis=2) < 250
    assert ink.sum() == ink[9:-9, 9:-9].sum() > 0
    columns = {(corner(index)[0], card_format(card.code).width) for index, (card, _) in enumerate(CARDS)}
    assert (len(columns), len({corner(index)[1] for index in range(30)}), len(CARDS)) == (6, 5, 30)


@pytest.mark.parametrize("card", dict.fromkeys(CARDS), ids=str)
def test_a_teams_mark_lies_on_blank_paper_and_makes_no_strip(card):
    size, face = card_format(card[0].code), printed_face(*card)
    mark = place(team_mark(1), *mark_place(card[0]))
    face_ink, mark_ink = (paint(each, size.width, size.height, 5).min(axis=2) < 250 for each in (face, mark))
    assert not (face_ink & mark_ink).any()
    (row,) = scan_strips(paint((*face, *mark), size.width, WIDE.height, 5))
    assert len(row) == 1 + bool(card[1])


def test_teams_are_told_apart_on_a_black_and_white_printer():
    marks = [paint(place(team_mark(team), 3, 3), 6, 6, 12).mean(axis=2) < 100 for team in range(MOST_TEAMS)]
    assert all((one != other).sum() > 20 for one, other in combinations(marks, 2))


def test_a_class_set_marks_every_card_of_every_team():
    first, second = (pixels_of(page, 3) for page in pypdfium2.PdfDocument(starter_pdf("a4", 2)))
    for index, (card, _) in enumerate(CARDS):
        x, y = np.rint(3 * ((np.array(PAPERS["a4"]) - AREA) / 2 + corner(index) + mark_place(card))).astype(int)
        assert (first != second)[y - 5 : y + 5, x - 5 : x + 5].mean() > 0.5
    with pytest.raises(ValueError, match="26"):
        starter_pdf("a4", 27)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scale", "paper", "teams", "code"),
    [(0.7, "a4", 2, "de"), (0.8, "letter", 0, "es"), (0.9, "a4", 0, "fr"), (1.0, "letter", 5, "en-gb")],
)
def test_the_sheet_printed_cut_and_laid_out_reads_back(scale, paper, teams, code):
    reading = read_photo(cut_and_laid_out(every_face(), paper, scale, teams, round(10 * scale), code))
    assert (reading.status, reading.program) == ("ok", every_face())
