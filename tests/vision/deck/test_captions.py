"""The lettering, and the words on the cards in every language."""

import hashlib
import unicodedata
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from robots import languages
from robots.engine import HOUSE_BOTS, Card
from tests.fixtures.languages import READER, WRITER, speaking
from tests.vision.deck.column_scanner import scan_strips
from tests.vision.deck.made_up import EVERY_LANGUAGE, SILENT, WORDY, Rewritten, spoken
from vision.deck import caption, card_raster, card_svg, program_svg
from vision.deck.faces import NUMBER_AT, card_face
from vision.deck.glyphs import ACCENTS, GLYPHS, lacking
from vision.deck.lettering import WEIGHT, Room, fitted, lettering
from vision.deck.raster import paint
from vision.deck.shapes import GREY
from vision.deck.svg import svg_paths
from vision.geometry import NUMBER, QUIET_ZONE, STRIP_MARGIN, card_format

SCALE = 10
"""Pixels per millimetre."""
LEAST_HEIGHT = 1.6
"""Millimetres, below which a home printer clogs a capital."""
ALPHABETS = {
    "German, Spanish and French": "äöüßẞáéíóúñàâæçèêëîïôœùûÿ¿?¡!«»„“”’…:;.,-– \xa0\u202f0123456789",
    "Polish, Czech and Slovak": "ąćęłńśźżčďěňřšťůýžĺľŕ",
    "Hungarian, Romanian and Turkish": "őűășțğıİş",
    "Nordic and Baltic": "åøðþāēģīķļņūėįų",
    "Portuguese, Catalan, Croatian, Maltese and Welsh": "ãõòŀđċġħŵŷ",
}


def words_on(card, language):
    bare = card_face(card, SILENT)
    return [shape for shape in card_face(card, language) if shape not in bare]


def ink_of(shapes, width, height):
    return paint(tuple(shapes), width, height, SCALE).min(axis=2) < 224


@pytest.mark.parametrize("letters", ALPHABETS.values(), ids=ALPHABETS)
def test_the_lettering_has_the_letters_of(letters):
    assert lacking(letters) == set()


def test_no_two_accented_letters_look_alike():
    letters = [*GLYPHS.keys() - {"Ð", " "}, *(base + accent for base in "AIU" for accent in ACCENTS)]
    assert len({lettering(letter, 0, 0, 10) for letter in letters}) == len(letters)


def test_composed_or_not_and_small_or_capital_are_drawn_alike():
    drawn = {lettering(words, 0, 0, 3) for words in ("Süß", "SÜSS", unicodedata.normalize("NFD", "süẞ"))}
    assert len(drawn) == 1
    assert lettering("SUSS", 0, 0, 3) not in drawn


def test_what_the_lettering_lacks_is_named():
    assert lacking("Да, tiến ả") == {"Д", "А", "Ả"}


@settings(max_examples=60)
@given(st.text(max_size=40) | st.text("ÅÇQW,gęế -", max_size=60))
def test_any_text_at_all_is_drawn_inside_its_room(words):
    ink = ink_of(fitted(words, Room(2, 2, 22, 8), 12, 5.5, 2.8), 24, 10)
    assert ink.sum() == ink[19:81, 19:221].sum()


def test_long_words_get_narrower_then_take_two_lines_and_then_get_lower():
    def heights(words):
        return [round(line.width / WEIGHT, 1) for line in fitted(words, Room(0, 0, 20, 6), 10, 3, 2.5)]

    assert heights("turn") == heights("angreifende") == [2.5]
    assert heights("schritt nach rechts") == [2.3, 2.3]
    assert heights("schrittnachrechts")[0] < 2


def test_english_cards_are_lettered_as_in_the_first_release():
    drawn = "".join(svg_paths(words_on(card, languages.language("en"))) for card in Card)
    assert hashlib.sha256(drawn.encode()).hexdigest()[:16] == "5e6cebe44a6c7631"


@pytest.mark.parametrize("code", EVERY_LANGUAGE)
def test_no_caption_leaves_its_card_or_touches_anything(code):
    for card in Card:
        size, words = card_format(card.code), words_on(card, spoken(code))
        below = paint(card_face(card, SILENT), size.width, size.height, SCALE)
        left = STRIP_MARGIN + size.strip_width + QUIET_ZONE - 2 / SCALE  # Ink shows in any pixel that it touches.
        taken = np.zeros(below.shape[:2], bool)
        assert len(words) > len(card.branches)
        for line in words:
            ink = ink_of([line], size.width, size.height)
            ys, xs = np.array(np.nonzero(ink)) / SCALE
            assert left <= xs.min(), card
            assert xs.max() <= size.width - 1, card
            assert ys.min() >= 1.5, card
            assert ys.max() <= size.height - 1.5, card
            near = cv2.dilate(ink.astype(np.uint8), np.ones((3, 3))).astype(bool)
            assert np.ptp(below[near], axis=0).max() < 16, f"{card}: the words lie on more than one colour"
            assert not (near & taken).any(), card
            taken |= ink
            if card.takes_numbers and line.stroke != GREY:
                assert xs.max() < NUMBER_AT[0] or xs.min() > NUMBER_AT[0] + NUMBER.width, f"{card}: under a number card"


@pytest.mark.parametrize("code", languages.codes())
def test_every_caption_is_big_enough_to_read(code):
    heights = {card: min(line.width for line in words_on(card, spoken(code))) / WEIGHT for card in Card}
    assert {card: height for card, height in heights.items() if height < LEAST_HEIGHT} == {}, "Find shorter words."


@pytest.mark.parametrize("code", languages.catalogues())
def test_no_caption_looks_like_a_strip_a_module_wide(code):
    """A column or two through an icon and a letter may spell one by chance, which no translator could foresee."""
    for card in Card:
        for scale in (3, 6):
            pixels = card_raster(card, scale, spoken(code))[:, round(9 * scale) :]
            assert [row for threshold in (96, 160, 224) for row in scan_strips(pixels, threshold)] == [], card


def test_a_caption_keeps_the_capitals_inside_its_name():
    assert caption(Card.FACE_TO_FACE, Rewritten(lambda text: "übers-Eck")) == "Übers Eck"


def test_a_translation_stays_text_in_an_svg():
    svg = ElementTree.fromstring(program_svg(HOUSE_BOTS["wall-walker"], Rewritten(lambda text: '<b a="&')))
    assert {part.text for part in svg.iter("{http://www.w3.org/2000/svg}title")} == {'<b a="& 1', '<b a="&'}


def test_one_readers_cards_are_not_kept_for_the_next():
    drawn = []
    for code in (READER, WRITER):
        with speaking(code):
            drawn.append(card_svg(Card.COIN, language=translation).partition("<path")[2])
    assert len({*drawn, *(card_svg(Card.COIN, language=its).partition("<path")[2] for its in (WORDY, SILENT))}) == 4
