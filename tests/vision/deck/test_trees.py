import io
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from robots.engine import ACTIONS, HOUSE_BOTS, NUMBER_CARDS, Card, Program
from tests.vision.deck.column_scanner import scan_strips
from tests.vision.scenes.programs import every_card, random_program
from vision.deck import card_svg, icon_svg, number_svg, program_png, program_svg, token_svg
from vision.deck.layout import CARD_GAP, lay_out
from vision.reader import read_photo

SVG = "{http://www.w3.org/2000/svg}"


def tower(rows, card, branches):
    return Program(Card.REST) if rows == 1 else Program(card, (1,), (tower(rows - 1, card, branches),) * branches)


def rows_of(program):
    row = [program]
    while row:
        yield row
        row = [child for node in row for child in node.children]


@pytest.mark.parametrize("size", [1, 2, 3, 10, 30, 63, 255])
def test_a_layout_keeps_each_row_in_order_apart_and_no_wider_than_needed(size):
    program = random_program(np.random.default_rng(size), size)
    layout = lay_out(program)
    assert [spot.node for spot in layout.spots] == list(program.walk())
    spans = []
    for index, nodes in enumerate(rows_of(program)):
        row = sorted((spot for spot in layout.spots if spot.row == index), key=lambda spot: spot.x)
        assert [spot.node for spot in row] == nodes
        assert all(right.x - left.x - left.width > CARD_GAP - 1e-6 for left, right in pairwise(row))
        assert -1e-6 < row[0].x <= row[-1].x + row[-1].width < layout.width + 1e-6
        spans.append(sum(spot.width + CARD_GAP for spot in row) - CARD_GAP)
    assert layout.width == pytest.approx(max(spans))


def test_a_trees_svg_names_each_card_and_arrow_by_its_place():
    program = HOUSE_BOTS["dodger"]
    svg = ElementTree.fromstring(program_svg(program))
    titles = {int(card.get("data-card")): card.findtext(f"{SVG}title") for card in svg.findall("*[@data-card]")}
    assert titles == {place: node.label.replace("-", " ").capitalize() for place, node in enumerate(program.walk())}
    arrows = [(int(arrow.get("data-to")), arrow.get("data-branch")) for arrow in svg.findall("*[@data-to]")]
    assert arrows == list(enumerate(["yes", "no", "yes", "yes", "no", "no", "yes", "no"], 1))


def test_every_svg_is_plain_paths_that_a_strict_content_security_policy_allows():
    drawings = [
        *(draw(card) for card in Card for draw in (card_svg, icon_svg)),
        *map(number_svg, NUMBER_CARDS),
        *map(token_svg, range(6)),
        *map(program_svg, every_card()),
        card_svg(Card.IF, [1, 2]),
    ]
    assert len(set(drawings)) == len(drawings)
    for drawing in drawings:
        svg = ElementTree.fromstring(drawing)
        assert svg.get("aria-label")
        assert {part.tag.removeprefix(SVG) for part in svg.iter()} <= {"svg", "g", "path", "title"}
        assert not any({"style", "id", "href"} & part.attrib.keys() for part in svg.iter())


def test_what_does_not_exist_cannot_be_drawn():
    with pytest.raises(ValueError, match="no slot"):
        card_svg(Card.COIN, (1,))
    with pytest.raises(ValueError, match="no number card"):
        number_svg((1, 3))
    with pytest.raises(ValueError, match="0 to 5"):
        token_svg(6)


@pytest.mark.parametrize("program", [*every_card(), HOUSE_BOTS["veteran"], tower(5, Card.EDGE, 2)])
def test_a_column_scanner_reads_a_drawn_bot_row_by_row(program):
    found = scan_strips(np.asarray(Image.open(io.BytesIO(program_png(program)))))
    assert [[hit.code for hit in row] for row in found] == [
        [
            code
            for node in row
            for code in [node.card.code, *([NUMBER_CARDS.index(node.numbers)] if node.numbers else [])]
        ]
        for row in rows_of(program)
    ]


@pytest.mark.parametrize(
    "program",
    [
        *map(Program, ACTIONS),
        *every_card(),
        *HOUSE_BOTS.values(),
        pytest.param(tower(32, Card.SET, 1), marks=pytest.mark.slow, id="deepest"),
        pytest.param(tower(8, Card.ENEMY, 2), marks=pytest.mark.slow, id="widest"),
        pytest.param(random_program(np.random.default_rng(1), 63), marks=pytest.mark.slow, id="63 cards"),
        pytest.param(random_program(np.random.default_rng(1), 100), marks=pytest.mark.slow, id="100 cards"),
        pytest.param(random_program(np.random.default_rng(4), 255), marks=pytest.mark.slow, id="255 cards"),
    ],
)
def test_a_drawn_bot_reads_back(program):
    reading = read_photo(program_png(program))
    assert (reading.status, reading.program) == ("ok", program)
