"""Cards laid out in rows by an untidy hand. It shares no code with the layout that the product draws."""

from itertools import count, pairwise

import numpy as np

from tests.vision.scenes.pieces import bounds, move, rigid
from tests.vision.scenes.programs import pick
from vision.geometry import SLOT_OFFSET

STYLES = ("tree", "tree", "centred", "left")
CLASSIC_SLOTS = {"life": 30.0, "enemy": 27.8, "edge": 29.8, "set": 27.8, "if": 29.8}
"""Millimetres from the strip's left edge to the slot's, measured on the classic sheet."""


def lay_cards(rng, program, printer, untidiness):
    """Cards in order of place, then number cards. `untidiness` runs from 0, ruled straight, to 1."""
    cards, rows, children, places = [], [[] for _ in range(program.depth)], {}, count()

    def cut(node, row):
        piece = printer.cut(node.card)
        piece.place, piece.row = next(places), row
        cards.append(piece)
        rows[row].append(piece)
        children[piece] = [cut(child, row + 1) for child in node.children]
        return piece

    cut(program, 0)
    for piece in cards:
        piece.pose = rigid(0, 0, np.clip(rng.normal(0, 3), -7, 7) * untidiness)
    _space_across(rng, rows, children)
    _space_down(rng, rows, untidiness)
    number_scale = pick(rng, (0.7, 0.85, 1)) if printer.on_screen and printer.deck == "classic" else 1
    numbers = [
        on_slot(rng, printer.cut(node.numbers), piece, untidiness, number_scale)
        for piece, node in zip(cards, program.walk(), strict=True)
        if node.numbers
    ]
    return cards + numbers


def on_slot(rng, number, card, untidiness, scale=1):
    slot = CLASSIC_SLOTS[card.card] if card.deck == "classic" else SLOT_OFFSET
    x = slot + untidiness * rng.uniform(-4, 5) + (1 - scale) * 6
    turn = np.clip(rng.normal(0, 3.5), -8, 8) * untidiness
    number.pose = card.pose @ rigid(x, untidiness * rng.uniform(-3.5, 3.5), turn, scale)
    number.place, number.row = card.place, card.row
    return number


def _space_across(rng, rows, children):
    style, gap = pick(rng, STYLES), rng.uniform(3, 16)
    for row in rows:
        right = 0
        for piece in row:
            right = _put_right_of(piece, right + gap * rng.uniform(0.5, 1.8))
        move(row, rng.uniform(-10, 10) - (0 if style == "left" else right / 2), 0)
    if style != "tree":
        return
    # People start from the top, and put each pair below its parent as far as there is room.
    for above, row in pairwise(rows):
        right, pushed = -np.inf, []
        for parent in above:
            wanted = parent.corners[:, 0].mean() - sum(child.size.width + gap for child in children[parent]) / 2
            for child in children[parent]:
                left = max(wanted + rng.uniform(-6, 6), right + gap * rng.uniform(0.5, 1.8))
                pushed.append(left - wanted)
                right = _put_right_of(child, left)
                wanted += child.size.width + gap
        move(row, -np.mean(pushed), 0)


def _put_right_of(piece, left):
    move([piece], left - piece.corners[:, 0].min(), 0)
    return piece.corners[:, 0].max()


def _space_down(rng, rows, untidiness):
    gap, bow, bow_phase = rng.uniform(2, 22), rng.uniform(0, 9) * untidiness, rng.uniform(0, 2 * np.pi)
    laid, level = [], 0.0
    for row in rows:
        wander, length, phase = rng.uniform(0, 5) * untidiness, rng.uniform(40, 120), rng.uniform(0, 2 * np.pi)
        for piece in row:
            x = piece.corners[:, 0].mean()
            y = bow * np.sin(x / 220 + bow_phase) + wander * np.sin(x / length + phase)
            move([piece], 0, y + rng.uniform(-2, 2) * untidiness)
        if laid:
            level += row[0].size.height + gap * rng.uniform(0.7, 1.3)
        for piece in row:
            (left, top), (right, _) = bounds([piece])
            for (other_left, _), (other_right, bottom) in laid:
                if other_left < right and left < other_right:
                    level = max(level, bottom + 1.5 - top)
        move(row, 0, level)
        laid = [bounds([piece]) for piece in row]
