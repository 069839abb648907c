from collections import Counter

import numpy as np
import pypdfium2
import pytest
from pypdfium2 import raw

from robots.engine import BOSSES, HOUSE_BOTS, NUMBER_CARDS, Card
from tests.vision.deck.column_scanner import scan_strips
from tests.vision.scenes import print_test_scenes
from tests.vision.scenes.printing import DOTS_PER_MM, our_prints
from vision.deck import card_raster, deck_pdf
from vision.deck.sheets import sheets
from vision.geometry import STRIP_MARGIN, WIDE
from vision.reader import read_photo
from vision.samples import SAMPLES

POINTS_PER_MM = 72 / 25.4


def pixels_of(page, per_mm):
    return np.array(page.render(scale=per_mm / POINTS_PER_MM).to_pil().convert("RGB"))


@pytest.mark.parametrize(("paper", "size"), [("a4", (297, 210)), ("letter", (279.4, 215.9))])
def test_every_page_is_vectors_within_a_printers_margins(paper, size):
    for page in pypdfium2.PdfDocument(deck_pdf(paper)):
        assert np.array(page.get_size()) / POINTS_PER_MM == pytest.approx(size, abs=0.01)
        assert not list(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
        ink = pixels_of(page, 2).min(axis=2) < 250
        assert ink.sum() == ink[9:-9, 9:-9].sum() > 0


def test_the_pdf_needs_no_installed_font():
    assert b"/FontFile2" in deck_pdf("a4")
    assert b"Helvetica" not in deck_pdf("a4")


def test_another_paper_is_refused():
    with pytest.raises(ValueError, match="a3"):
        deck_pdf("a3")


def test_the_printed_strips_are_enough_for_every_card_and_every_bot_that_we_ship():
    *card_pages, _board, _rules = pypdfium2.PdfDocument(deck_pdf("letter"))
    printed = Counter()
    for hit in (hit for page in card_pages for row in scan_strips(pixels_of(page, 4)) for hit in row):
        printed[Card.from_code(hit.code) if hit.bottom - hit.top > 4 * 26.5 else NUMBER_CARDS[hit.code]] += 1
    assert printed.keys() == {*Card, *NUMBER_CARDS}
    for bot in (*HOUSE_BOTS.values(), *BOSSES.values(), *(sample.program for sample in SAMPLES.values())):
        assert not Counter(part for node in bot.walk() for part in (node.card, node.numbers) if part) - printed


def test_no_sheet_of_cards_wastes_paper():
    assert [len(sheet.cards) for sheet in sheets()] == [20, 20, 40, 40]


def test_the_rule_sheet_explains_every_card():
    *_, rules = pypdfium2.PdfDocument(deck_pdf("a4"))
    words = rules.get_textpage().get_text_range().lower()
    assert all(word in words for card in Card for word in card.value.split("-"))


@pytest.mark.parametrize("card", Card)
def test_the_pdf_and_the_raster_paint_the_same_card(card):
    printed, to_own, _ = our_prints("a4", 1.0)[card]
    left, top, _ = np.rint(np.linalg.inv(to_own) @ (-STRIP_MARGIN, -WIDE.height / 2, 1)).astype(int)
    painted = card_raster(card, DOTS_PER_MM)
    printed = printed[top : top + painted.shape[0], left : left + painted.shape[1]]
    assert np.abs(printed.astype(int) - painted)[4:-4, 4:-4].mean() < 8


@pytest.mark.slow
@pytest.mark.parametrize(("scale", "paper"), [(0.7, "a4"), (0.8, "letter"), (0.9, "a4"), (1.0, "letter")])
def test_every_card_printed_cut_and_laid_out_reads_back(scale, paper):
    scenes = print_test_scenes(scale, paper, seed=round(10 * scale))
    assert {strip.card for scene in scenes for strip in scene.strips} == {*Card, *NUMBER_CARDS}
    for scene in scenes:
        reading = read_photo(scene.jpeg)
        assert (reading.status, reading.program) == ("ok", scene.program), scene.facts
