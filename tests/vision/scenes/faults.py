"""What goes wrong on a table. Each fault changes the list of pieces, and returns the card that it concerns."""

import cv2
import numpy as np

from robots.engine import ACTIONS, NUMBER_CARDS, Card
from tests.vision.scenes import clutter
from tests.vision.scenes.laying import lay_cards, on_slot
from tests.vision.scenes.pieces import bounds, move, rectangle, rigid, through
from tests.vision.scenes.printing import BLANK, fill
from tests.vision.scenes.programs import pick, random_program
from vision.geometry import DATA_MODULES, MODULES

DAMAGES = ("finger", "missing-card", "cropped", "upside-down", "wiped-bar")
MISTAKES = ("extra-card", "missing-number", "stray-number", "blank-number", "two-bots")
NEED_A_NUMBER = ("missing-number", "blank-number")


def _cards(pieces):
    return [piece for piece in pieces if isinstance(piece.card, Card)]


def _numbers(pieces):
    return [piece for piece in pieces if isinstance(piece.card, tuple)]


def _code(piece):
    return piece.card.code if isinstance(piece.card, Card) else NUMBER_CARDS.index(piece.card)


def _finger(rng, pieces, printer):
    """Along the strip and hiding all of it, or across it and hiding a part."""
    target, finger = pick(rng, pieces), clutter.finger(rng)
    if rng.random() < 0.5:
        side = pick(rng, (-1, 1))
        pose = rigid(2.7 + rng.uniform(-2, 2), -side * rng.uniform(12, 20), side * 90 + rng.uniform(-6, 6))
    else:
        pose = rigid(2.7, rng.uniform(-11, 11), 180 + rng.uniform(-60, 60)) @ rigid(-rng.uniform(5, 12), 0)
    finger.pose = target.pose @ pose
    pieces.append(finger)
    return target


def _missing_card(rng, pieces, printer):
    # Without a `set` that has a row to itself, what is left is a valid bot, which no reader can know to be wrong.
    cards = _cards(pieces)
    rows = [card.row for card in cards]
    target = pick(rng, [card for card in cards if card.card is not Card.SET or rows.count(card.row) > 1])
    pieces[:] = [piece for piece in pieces if piece.place != target.place]
    return target


def _cropped(rng, pieces, printer):
    """Changes nothing: the camera cuts this card's strip short, or leaves out its whole row."""
    last = max(card.row for card in _cards(pieces))
    return pick(rng, [card for card in _cards(pieces) if card.row == last])


def _upside_down(rng, pieces, printer):
    """A card turned on the spot, with its number card or without, or a number card alone."""
    target = pick(rng, pieces)
    middle = target.corners.mean(axis=0)
    together = isinstance(target.card, Card) and rng.random() < 0.5
    for piece in pieces:
        if piece is target or (together and piece.place == target.place):
            piece.pose = rigid(*(2 * middle), 180) @ piece.pose
    return target


def _wiped_bar(rng, pieces, printer):
    """Glare on the toner turns one dark module of the code as white as paper, leaving another valid strip."""
    target = pick(rng, [piece for piece in pieces if _code(piece)])
    module = pick(rng, [at for bit, at in enumerate(DATA_MODULES) if _code(target) >> bit & 1])
    top, bottom = ((module + edge - MODULES / 2) * target.size.module for edge in (-0.06, 1.06))
    spot = np.zeros(target.pixels.shape[:2], np.uint8)
    fill(spot, target.to_own, rectangle(-0.6, top, target.size.strip_width + 0.6, bottom), 255)
    spot = cv2.GaussianBlur(spot, (0, 0), rng.uniform(0.3, 1.5))[..., None] / 255
    target.pixels[..., :3] = target.pixels[..., :3] * (1 - spot) + printer.white.clip(0, 255) * spot
    return target


def _lay_after_a_row(rng, piece, pieces):
    row = pick(rng, _cards(pieces)).row
    last = max((card for card in _cards(pieces) if card.row == row), key=lambda card: card.corners[:, 0].max())
    x, y = last.corners[:, 0].max() + rng.uniform(6, 25), last.corners[:, 1].mean()
    piece.pose = rigid(x, y, rng.normal(0, 2))
    pieces.append(piece)
    return piece


def _extra_card(rng, pieces, printer):
    """At the end of a row, or below the last one."""
    extra = printer.cut(pick(rng, ACTIONS))
    if rng.random() < 0.7:
        return _lay_after_a_row(rng, extra, pieces)
    above = _cropped(rng, pieces, printer)
    extra.pose = rigid(above.pose[0, 2], bounds(pieces)[1][1] + rng.uniform(20, 32), rng.normal(0, 2))
    pieces.append(extra)
    return extra


def _missing_number(rng, pieces, printer):
    number = pick(rng, _numbers(pieces))
    pieces.remove(number)
    return next(card for card in _cards(pieces) if card.place == number.place)


def _stray_number(rng, pieces, printer):
    return _lay_after_a_row(rng, printer.cut(pick(rng, NUMBER_CARDS)), pieces)


def _blank_number(rng, pieces, printer):
    pieces.append(on_slot(rng, printer.cut(BLANK), _missing_number(rng, pieces, printer), 0.5))
    return pieces[-1]


def _two_bots(rng, pieces, printer):
    """A second bot, beside the first or below it."""
    other = lay_cards(rng, random_program(rng, int(rng.integers(3, 10))), printer, 0.5)
    (low, high), (other_low, _) = bounds(pieces), bounds(other)
    gap, slip = rng.uniform(25, 80), rng.uniform(-15, 15)
    corner = (high[0] + gap, low[1] + slip) if rng.random() < 0.7 else (low[0] + slip, high[1] + gap)
    move(other, *(corner - other_low))
    for piece in other:
        piece.place = piece.row = None
    pieces += other
    return other[0]


FAULTS = {
    "finger": _finger,
    "missing-card": _missing_card,
    "cropped": _cropped,
    "upside-down": _upside_down,
    "wiped-bar": _wiped_bar,
    "extra-card": _extra_card,
    "missing-number": _missing_number,
    "stray-number": _stray_number,
    "blank-number": _blank_number,
    "two-bots": _two_bots,
}


def crop_point(rng, card):
    """Where on the table the picture ends: from just above the card, to its strip's last bars."""
    return through(card.pose, [(0, rng.uniform(-19, 8))])[0]
