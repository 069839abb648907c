from functools import cache
from itertools import combinations

import numpy as np
import pytest

from robots.engine import NUMBER_CARDS, Card
from tests.vision.deck.column_scanner import scan_columns, scan_strips
from vision.deck import caption, card_raster, number_raster
from vision.deck.faces import cut_card
from vision.deck.raster import paint
from vision.deck.shapes import box
from vision.geometry import NUMBER, QUIET_ZONE, STRIP_MARGIN, WIDE, card_format, strip_pattern

EVERY_CARD = [*Card, *NUMBER_CARDS]


@cache
def raster(card, scale):
    return card_raster(card, scale) if isinstance(card, Card) else number_raster(card, scale)


def code_and_format(card):
    return (card.code, card_format(card.code)) if isinstance(card, Card) else (NUMBER_CARDS.index(card), NUMBER)


def test_the_strip_pattern_is_the_rulebooks():
    assert strip_pattern(0) == (1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1)
    assert strip_pattern(11) == (1, 0, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1)
    with pytest.raises(ValueError, match="0 to 15"):
        strip_pattern(16)


@pytest.mark.parametrize(
    ("card", "millimetres"),
    [
        (Card.SET, (65.6, 31.75, 5.46, 27.5)),
        (Card.REST, (32.8, 31.75, 5.46, 27.5)),
        ((2, 3), (30.1, 29.2, 5.0, 25.4)),
    ],
)
def test_cards_and_strips_have_the_classic_sizes(card, millimetres):
    pixels = raster(card, 10)
    hits = scan_columns(pixels)
    measured = (pixels.shape[1], pixels.shape[0], len(hits), hits[0].bottom - hits[0].top)
    assert np.array(measured) / 10 == pytest.approx(millimetres, abs=0.15)


@pytest.mark.parametrize("card", EVERY_CARD, ids=str)
def test_a_column_scanner_finds_the_strip_and_nothing_else(card):
    code, size = code_and_format(card)
    for scale in (2, 3, 5, 10):
        for threshold in (64, 96, 128, 160, 192, 224):
            hits = scan_columns(raster(card, scale), threshold)
            assert {hit.code for hit in hits} == {code}
            assert max(hit.x for hit in hits) <= (STRIP_MARGIN + size.strip_width) * scale


@pytest.mark.parametrize("numbers", NUMBER_CARDS, ids=str)
def test_a_number_card_on_its_slot_makes_two_strips_and_no_more(numbers):
    for card in (card for card in Card if card.takes_numbers):
        (row,) = scan_strips(paint(cut_card(card, numbers), WIDE.width, WIDE.height, 5))
        assert [hit.code for hit in row] == [card.code, NUMBER_CARDS.index(numbers)]


def test_the_column_scanner_would_notice_a_small_lookalike_in_the_artwork():
    stripes = tuple(box(30, 5 + at * 0.6, 3, 0.6, 0, "#20233a", None) for at in (0, 2, 5, 10, 12))
    assert {hit.code for hit in scan_columns(paint(stripes, 40, 20, 10))} == {2}


@pytest.mark.parametrize("card", EVERY_CARD, ids=str)
def test_there_is_white_paper_all_around_the_strip_and_the_rim(card):
    _, size = code_and_format(card)
    pixels, right = raster(card, 10), round(10 * (STRIP_MARGIN + size.strip_width))
    for blank in (pixels[:, :15], pixels[:15], pixels[-15:], pixels[:, -10:]):
        assert blank.min() == 255
    assert pixels[:, right + 1 : right + round(10 * QUIET_ZONE) - 1].min() == 255


@pytest.mark.parametrize("cards", [tuple(Card)[:8], tuple(Card)[8:], NUMBER_CARDS], ids=["actions", "wide", "numbers"])
def test_any_two_faces_differ_in_grey_at_three_pixels_per_module(cards):
    scale = 3 / WIDE.module
    faces = {card: raster(card, scale).mean(axis=2)[:, round(10 * scale) :] for card in cards}
    for one, other in combinations(cards, 2):
        square_mm = (np.abs(faces[one] - faces[other]) > 64).sum() / scale**2
        assert square_mm > 20, (one, other)


@pytest.mark.parametrize("card", EVERY_CARD, ids=str)
def test_a_card_is_light_on_ink(card):
    assert raster(card, 3).mean() > 0.75 * 255


def test_a_caption_is_the_cards_name_in_the_text_form():
    assert [caption(card) for card in (Card.TURN_LEFT, Card.FACE_TO_FACE)] == ["Turn left", "Face to face"]
