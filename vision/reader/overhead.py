"""The table seen from above, once some cards have given its plane. There a guard has one size and one direction.

That finds strips which the scan lines missed, and what is left of a card whose strip is partly hidden.
"""

import cv2
import numpy as np

from vision.reader.cards import Layout
from vision.reader.frames import (
    CARD_HEIGHT,
    NUMBER_SCALE,
    Floats,
    Pixels,
    module_size,
)
from vision.reader.pyramid import Pyramid

DETAIL = 3
"""Samples per module."""
MOST_SAMPLES = 5_000_000
FAR_OUT = 7 * CARD_HEIGHT
"""Modules beyond the outermost cards in which to look for more of the bot."""
FAINTEST_SEED = 0.08
SURE_OF_THE_SCALE = 5
"""Cards. Among fewer, one number card that is taken for a card puts the table's scale out by a tenth."""
MOST_SEEDS = 300
SEEDS_PER_CARD = 3
"""The limit for a very big bot. The cards that are known, and the phantoms between them, are found first."""


class Overhead:
    def __init__(self, pyramid: Pyramid, layout: Layout, around: float) -> None:
        self.table = layout.table
        self.cards = layout.everything
        self.outlines = self.table.place(np.array([card.outline for card in self.cards]))
        low, high = self.outlines.min(axis=(0, 1)) - around, self.outlines.max(axis=(0, 1)) + around
        corners = np.array([(0, 0), (pyramid.size[0], 0), pyramid.size, (0, pyramid.size[1])])
        if (corners @ self.table.matrix[2, :2] + self.table.matrix[2, 2]).min() * self.table.matrix[2, 2] > 0:
            seen = self.table.place(corners)  # The horizon is outside the picture, so its corners are on the table.
            low, high = np.maximum(low, seen.min(axis=0)), np.minimum(high, seen.max(axis=0))
        size = (high - low) * DETAIL
        self.corner = low
        view = np.zeros((1, 1), np.uint8)
        if size.min() > 1 and size.max() < 30_000 and size.prod() < MOST_SAMPLES:
            to_view = np.array([[DETAIL, 0, -DETAIL * low[0]], [0, DETAIL, -DETAIL * low[1]], [0, 0, 1]])
            module = float(np.median([module_size(card.frame) for card in self.cards]))
            view = pyramid.view(to_view @ self.table.matrix, (int(size[0]), int(size[1])), module)
        self.view = view

    def samples(self, places: Floats) -> np.ndarray:
        return np.asarray(np.rint((places - self.corner) * DETAIL), np.int32)

    def places(self, samples: np.ndarray) -> Floats:
        return np.asarray(samples / DETAIL + self.corner)


def guards_in(view: Pixels) -> tuple[Floats, Pixels]:
    """At each sample, how much it looks like the gap between a guard's two bars, and the paper's grey level."""
    margin = 4 * DETAIL
    padded = cv2.copyMakeBorder(cv2.blur(view, (5, 1)), margin, margin, margin, margin, cv2.BORDER_CONSTANT)

    def at(u: float, v: float) -> np.ndarray:
        x, y = margin + round(u * DETAIL), margin + round(v * DETAIL)
        return padded[y : y + view.shape[0], x : x + view.shape[1]]

    ink = np.maximum(at(0, -1), at(0, 1))
    light = np.minimum(at(0, 0), np.maximum(at(0, -2), at(0, 2)))
    above, level, below = (at(2.4, v) for v in (-1, 0, 1))
    paper = np.minimum(np.minimum(above, below), level)
    # Blank paper is even, and no darker than the gap. What it lacks of that counts against the guard.
    uneven = np.maximum(np.maximum(above, below), np.maximum(level, light)) - paper
    contrast = cv2.subtract(cv2.subtract(np.minimum(light, paper), ink), uneven)
    return contrast / (paper + np.float32(8)), paper


def upright_seeds(pyramid: Pyramid, layout: Layout) -> Floats:
    """Rough frames wherever two guards lie one above the other, with the paper on their positive side."""
    overhead = Overhead(pyramid, layout, FAR_OUT)
    # A card that lies askew, or a number card, has its guards a little off their places.
    slack = 5 if len(overhead.cards) < SURE_OF_THE_SCALE else 3
    guards = cv2.dilate(guards_in(overhead.view)[0], np.ones((slack, 7), np.uint8))
    apart = round(10 * DETAIL * (1 + NUMBER_SCALE) / 2)
    if len(guards) <= apart:
        return np.empty((0, 3, 2))
    both = cv2.blur(np.minimum(guards[:-apart], guards[apart:]), (5, 3))
    ys, xs = np.nonzero((both > FAINTEST_SEED) & (both == cv2.dilate(both, np.ones((5, 11), np.uint8))))
    best = np.argsort(-both[ys, xs])[: max(MOST_SEEDS, SEEDS_PER_CARD * len(overhead.cards))]
    frames = np.zeros((len(best), 3, 2))
    frames[:, 0] = overhead.places(np.column_stack([xs, ys + apart / 2])[best])
    frames[:, 1:] = np.eye(2) * apart / (10 * DETAIL)
    return layout.table.frames_in_picture(frames)
