"""Hard shadows on classic cards, which have no face of ours to fall back on."""

import numpy as np
import pytest
from PIL import Image

from robots.engine import Program
from tests.vision.reader.tabletop import PER_MM, Tabletop, encoded, small_bot
from vision.reader import read_photo
from vision.samples import SAMPLES


def shaded(table, x, y, degrees, *, corner=False, left=0.36):
    """The shadow's edge runs through (x, y), or has its corner there. `degrees` point into it."""
    ys, xs = np.indices(table.pixels.shape[:2]) / PER_MM
    places = (xs - x + 1j * (ys - y)) * np.exp(-1j * np.radians(degrees))
    inside = np.minimum(places.real, places.imag) if corner else places.real
    table.pixels = np.uint8(table.pixels * (1 - (1 - left) * np.clip(inside / 2 + 0.5, 0, 1))[..., None])
    return table


def pale(table):
    table.pixels = np.maximum(table.pixels, 115)
    return table


def outcome(table):
    reading = table.read()
    return reading.status, reading.program


@pytest.mark.parametrize("degrees", [115, 140, 220, 245])
@pytest.mark.parametrize("y", [73, 76, 79])
def test_a_shadows_edge_across_a_pale_strip_adds_no_bar(y, degrees):
    table = pale(small_bot(no=None).lay("step-left", 135, 60, classic=True))
    assert outcome(shaded(table, 141, y, degrees)) == ("ok", small_bot(no="step-left").read().program)


@pytest.mark.parametrize("degrees", [120, 135, 150])
def test_a_shadows_corner_on_a_strip_is_no_finger(degrees):
    table = small_bot(no=None).lay("turn-left", 135, 60, classic=True)
    assert outcome(shaded(table, 145, 77, degrees, corner=True, left=0.5)) == (
        "ok",
        small_bot(no="turn-left").read().program,
    )


@pytest.mark.parametrize(("x", "y", "degrees", "corner"), [(20, 26, 0, False), (30, 37, 45, True)])
def test_a_shadow_on_a_lone_cards_icon_leaves_it_a_card(x, y, degrees, corner):
    table = Tabletop(55, 52, grey=120).lay("turn-left", 10, 10, classic=True)
    icon = table.pixels[:, round(19 * PER_MM) : round(40 * PER_MM)]
    icon[:] = np.maximum(icon, 130)
    assert outcome(shaded(table, x, y, degrees, corner=corner)) == ("ok", Program.from_text("turn-left"))


def test_wood_beside_a_card_that_is_upside_down_is_no_icon_in_a_shadow():
    sample = SAMPLES["hunter"].path
    upright, pixels = read_photo(sample), np.array(Image.open(sample))
    for card in (card for card in upright.cards if card.label in ("forward", "turn-right")):
        (left, top), (right, bottom) = (np.int32(end(card.outline, axis=0)) for end in (np.min, np.max))
        turned = pixels.copy()
        turned[top:bottom, left:right] = pixels[top:bottom, left:right][::-1, ::-1]
        reading = read_photo(encoded(turned))
        assert ([problem.code for problem in reading.problems], reading.program) == (["upside-down"], upright.program)
