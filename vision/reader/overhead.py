"""The table seen from above, once some cards have given its plane. There a guard has one size and one direction.

That finds strips which the scan lines missed, and what is left of a card whose strip is partly hidden.
"""

import cv2
import numpy as np

from vision.reader.bodies import STEP, bodies
from vision.reader.cards import Layout
from vision.reader.frames import (
    CARD_HEIGHT,
    NUMBER_SCALE,
    STRIP_LENGTH,
    STRIP_WIDTH,
    Floats,
    Pixels,
    box,
    module_size,
    point,
    steps,
)
from vision.reader.problems import Finding
from vision.reader.pyramid import Pyramid
from vision.reader.strips import FAINTEST_ICON

DETAIL = 3
"""Samples per module."""
MOST_SAMPLES = 5_000_000
NEARBY, FAR_OUT = 3 * CARD_HEIGHT, 7 * CARD_HEIGHT
"""Modules beyond the outermost cards in which to look for an unread card, and for more of the bot."""
FAINTEST_SEED = 0.08
MOST_SEEDS = 300
FAINTEST_UNREAD = 0.6
"""A lone guard's contrast, as a share of that of the guards on the cards that were read."""
DIMMEST_PAPER = 0.8
"""As a share of the nearest card's paper."""
SQUARE = 0.82
"""Correlation with an ideal guard."""
MOST_LOOKED_AT = 16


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
        self.guards, self.paper = _guards(view)

    def samples(self, places: Floats) -> np.ndarray:
        return np.asarray(np.rint((places - self.corner) * DETAIL), np.int32)

    def places(self, samples: np.ndarray) -> Floats:
        return np.asarray(samples / DETAIL + self.corner)


def _guards(view: Pixels) -> tuple[Floats, Pixels]:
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
    guards = cv2.dilate(overhead.guards, np.ones((3, 7), np.uint8))
    apart = round(10 * DETAIL * (1 + NUMBER_SCALE) / 2)
    if len(guards) <= apart:
        return np.empty((0, 3, 2))
    both = cv2.blur(np.minimum(guards[:-apart], guards[apart:]), (5, 3))
    ys, xs = np.nonzero((both > FAINTEST_SEED) & (both == cv2.dilate(both, np.ones((5, 11), np.uint8))))
    best = np.argsort(-both[ys, xs])[:MOST_SEEDS]
    frames = np.zeros((len(best), 3, 2))
    frames[:, 0] = overhead.places(np.column_stack([xs, ys + apart / 2])[best])
    frames[:, 1:] = np.eye(2) * apart / (10 * DETAIL)
    return layout.table.frames_in_picture(frames)


def unread_cards(pyramid: Pyramid, layout: Layout, *, expected: bool) -> list[Finding]:
    """Where a guard lies on paper that is no card's. Unless a card is `expected`, the rest of one must show too."""
    overhead = Overhead(pyramid, layout, NEARBY)
    guards, cards = overhead.guards, overhead.cards
    strips = overhead.samples(layout.table.place(np.array([card.frame[0] for card in cards])))
    reach = STRIP_LENGTH * DETAIL // 2
    own = [guards[max(y - reach, 0) : y + reach, max(x - DETAIL, 0) : x + DETAIL] for x, y in strips.tolist()]
    usual = np.median([around.max(initial=0) for around in own])

    # Stripes that end at a card's left edge look like guards on its paper, so the mask reaches out to that side.
    read = np.zeros(guards.shape, np.uint8)
    for outline in overhead.outlines:
        reaching = outline + np.array([(-4, -1), (0.5, -1), (0.5, 1), (-4, 1)])
        cv2.fillConvexPoly(read, cv2.convexHull(overhead.samples(np.vstack([outline, reaching]))), (1,))
    ys, xs = np.nonzero((guards > max(FAINTEST_UNREAD * usual, 0.1)) & (read == 0))
    spots = np.column_stack([xs, ys])[np.argsort(-guards[ys, xs])[:2000]]
    nearest = ((spots[:, None] - strips) ** 2).sum(axis=2).argmin(axis=1)
    papers = np.array([card.side.bars.paper for card in cards])
    spots = spots[overhead.paper[spots[:, 1], spots[:, 0]] > DIMMEST_PAPER * papers[nearest]]

    findings: list[Finding] = []
    for _ in range(MOST_LOOKED_AT):
        if len(spots) == 0:
            break
        frame = np.array([overhead.places(spots[0]), (1, 0), (0, 1)])
        if (expected or _is_square(overhead.view, *spots[0])) and any(
            _could_be_a_card(pyramid, overhead, read, frame, end, expected) for end in (-1, 1)
        ):
            findings.append(Finding("unread-card", outline=layout.table.in_picture(box(frame, -3, 9, 5))))
        spots = spots[(np.abs(spots - spots[0]) > np.array([1, 0.8]) * CARD_HEIGHT * DETAIL).any(axis=1)]
    return findings


def _is_square(view: Pixels, x: int, y: int) -> bool:
    """Whether these are two level bars that end together, with blank paper after them. A pen's rings are not."""
    us, vs = np.arange(-3, 12) / DETAIL, np.arange(-5, 6) / DETAIL
    bars = (us < STRIP_WIDTH / 2) & (np.abs(np.abs(vs[:, None]) - 1) < 0.5)
    guard = cv2.GaussianBlur(1 - bars.astype(np.float32), (3, 3), 0.7)
    around = cv2.getRectSubPix(view, (len(us) + 6, len(vs) + 2), (x + 4.0, float(y))).astype(np.float32)
    return bool(cv2.matchTemplate(around, guard, cv2.TM_CCOEFF_NORMED).max() > SQUARE)


def _could_be_a_card(
    pyramid: Pyramid, overhead: Overhead, read: np.ndarray, guard: Floats, end: int, expected: bool
) -> bool:
    """Whether there is room for a card with this guard at its top (-1) or bottom (1), and an icon beside it."""
    strip = np.vstack([point(guard, 0, -5 * end), guard[1:]])
    xs, ys = overhead.samples(box(strip, 1, 8, 4)).T
    inside = (xs >= 0) & (xs < read.shape[1]) & (ys >= 0) & (ys < read.shape[0])
    if read[ys[inside], xs[inside]].any():
        return False
    corners = overhead.table.in_picture(box(strip, 0, 12, 3))
    if expected or (corners < 0).any() or (corners > pyramid.size).any():
        return True
    (body,) = bodies(pyramid, overhead.table.frames_in_picture(strip[None]), steps(4, 12, STEP))
    return body.ink > FAINTEST_ICON and body.clear > 0.4
