"""The rest of the deck, left lying beside the bot. Each kind gives pieces, which are then moved clear of it."""

import numpy as np

from robots.engine import NUMBER_CARDS, Card
from tests.vision.scenes.laying import lay_cards
from tests.vision.scenes.pieces import bounds, move, rigid
from tests.vision.scenes.programs import pick, random_program

GAPS = (45, 130)
"""Millimetres between the bot and its spares: from what a person would call apart, to an arm's sweep."""


def _any_card(rng, printer):
    return printer.cut(pick(rng, NUMBER_CARDS) if rng.random() < 0.25 else pick(rng, list(Card)))


def _askew(rng):
    return rng.normal(0, pick(rng, (5, 25, 25, 120)))


def _loose(rng, printer):
    """In a line or a huddle, some as straight as the bot's own."""
    pieces, spread = [], rng.permutation([rng.uniform(10, 60), rng.uniform(40, 110)])
    for _ in range(rng.integers(1, 9)):
        piece = _any_card(rng, printer)
        for attempt in range(1000):
            piece.pose = rigid(*rng.uniform(-1, 1, 2) * (spread + 2 * attempt), _askew(rng))
            if not any(piece.touches(other) for other in pieces):
                break
        pieces.append(piece)
    return pieces


def _heap(rng, printer):
    pieces, spread = [_any_card(rng, printer) for _ in range(rng.integers(4, 25))], rng.uniform(3, 18)
    turn, untidiness = _askew(rng), pick(rng, (6, 20, 90))
    for piece in pieces:
        piece.pose = rigid(*rng.normal(0, spread, 2), turn + rng.normal(0, untidiness)) @ rigid(-20, 0)
    return pieces


def _sheet(rng, printer):
    sheet = printer.uncut()
    sheet.pose = rigid(0, 0, 90 * pick(rng, (0, 0, 0, 1, 2, 3)) + rng.normal(0, 12))
    return [sheet]


def _board(rng, printer):
    board, tokens = printer.board()
    board.pose = rigid(0, 0, _askew(rng))
    for token in tokens:
        token.pose = board.pose @ rigid(*rng.uniform(-20, 170, 2), rng.uniform(0, 360))
    return [board, *tokens]


def _neighbour(rng, printer):
    """Another child's bot, which may face the other way. The camera takes in only its nearest end."""
    pieces = lay_cards(rng, random_program(rng, int(rng.integers(7, 20))), printer, 0.6)
    turn = rigid(0, 0, pick(rng, (0, 0, 180)) + rng.normal(0, 6))
    for piece in pieces:
        piece.pose, piece.place, piece.row = turn @ piece.pose, None, None
    return pieces


SPARES = {"loose-cards": _loose, "heap": _heap, "uncut-sheet": _sheet, "board": _board, "neighbour": _neighbour}


def lay_spares(rng, kind, bot, printer):
    """The pieces, and the points of the table that the camera should take in for their sake.

    Of a sheet, the board or a neighbour's bot, that is one point some way into it.
    """
    pieces = SPARES[kind](rng, printer)
    (low, high), (own_low, own_high) = bounds(bot), bounds(pieces)
    axis, after, gap = pick(rng, (0, 0, 1)), rng.random() < 0.5, rng.uniform(*GAPS)
    shift = rng.uniform(low, high) - (own_low + own_high) / 2
    shift[axis] = high[axis] + gap - own_low[axis] if after else low[axis] - gap - own_high[axis]
    move(pieces, *shift)
    corners = np.concatenate([piece.corners for piece in pieces])
    if kind in ("loose-cards", "heap"):
        return pieces, corners
    nearest = corners[np.linalg.norm(corners - (low + high) / 2, axis=1).argmin()].copy()
    nearest[axis] += (1 if after else -1) * (rng.uniform(10, 50) if kind == "neighbour" else rng.uniform(60, 200))
    return pieces, nearest[None]
