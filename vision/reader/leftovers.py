"""Look for cards that were not read: a guard on paper, of the right size and direction, where no card was found."""

import cv2
import numpy as np

from vision.reader.cards import Layout
from vision.reader.frames import CARD_HEIGHT, STRIP_LENGTH, Floats, box, module_size
from vision.reader.problems import Finding
from vision.reader.pyramid import Pyramid

DETAIL = 3
"""Samples per module."""
AROUND = 3 * CARD_HEIGHT
"""Modules beyond the outermost cards."""
MOST_SAMPLES = 6_000_000
FAINTEST = 0.5
"""A guard's contrast, as a share of that of the guards on the cards that were read."""
DIMMEST_PAPER = 0.55
"""As a share of the nearest card's paper."""
MOST_REPORTED = 8


def unread_cards(pyramid: Pyramid, layout: Layout) -> list[Finding]:
    cards = layout.everything
    frames = np.array([card.frame for card in cards])
    outlines = layout.table.place(np.array([card.outline for card in cards]))
    corner = outlines.min(axis=(0, 1)) - AROUND
    size = (outlines.max(axis=(0, 1)) + AROUND - corner) * DETAIL
    if not size.prod() < MOST_SAMPLES:
        return []
    to_view = np.array([[DETAIL, 0, -DETAIL * corner[0]], [0, DETAIL, -DETAIL * corner[1]], [0, 0, 1]])
    view = pyramid.view(
        to_view @ layout.table.matrix, (int(size[0]), int(size[1])), float(np.median(module_size(frames)))
    )
    contrast, paper = _guards(view)

    read = np.zeros(view.shape, np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(read, np.rint((outline - corner) * DETAIL).astype(np.int32), (1,))
    strips = (layout.table.place(frames[:, 0]) - corner) * DETAIL
    reach = STRIP_LENGTH * DETAIL // 2
    usual = np.median([contrast[y - reach : y + reach, x - DETAIL : x + DETAIL].max() for x, y in strips.astype(int)])
    contrast[read > 0] = 0

    findings: list[Finding] = []
    ys, xs = np.nonzero(contrast > max(FAINTEST * usual, 0.1))
    spots = np.column_stack([xs, ys])[np.argsort(-contrast[ys, xs])]
    nearest = ((spots[:, None] - strips) ** 2).sum(axis=2).argmin(axis=1)
    papers = np.array([card.side.bars.paper for card in cards])
    spots = spots[paper[spots[:, 1], spots[:, 0]] > DIMMEST_PAPER * papers[nearest]]
    while len(spots) and len(findings) < MOST_REPORTED:
        frame = np.array([spots[0] / DETAIL + corner, (1, 0), (0, 1)])
        findings.append(Finding("unread-card", outline=layout.table.in_picture(box(frame, -3, 9, 5))))
        spots = spots[(np.abs(spots - spots[0]) > (CARD_HEIGHT * DETAIL, 0.8 * CARD_HEIGHT * DETAIL)).any(axis=1)]
    return findings


def _guards(view: np.ndarray) -> tuple[Floats, Floats]:
    """At each sample, how much it looks like the gap between a guard's two bars, and the paper's grey level."""
    bars = cv2.blur(view, (5, 2))
    margin = 4 * DETAIL
    padded = cv2.copyMakeBorder(bars, margin, margin, margin, margin, cv2.BORDER_CONSTANT)

    def at(u: float, v: float) -> np.ndarray:
        x, y = margin + round(u * DETAIL), margin + round(v * DETAIL)
        return padded[y : y + view.shape[0], x : x + view.shape[1]]

    ink = np.maximum(at(0, -1), at(0, 1))
    light = np.minimum(at(0, 0), np.maximum(at(0, -2), at(0, 2)))
    beside = [at(2.4, v) for v in (-1, 0, 1)]
    paper, brightest = np.minimum.reduce(beside), np.maximum.reduce([*beside, light])
    # Blank paper is even, and no darker than the gap. What it lacks of that counts against the guard.
    contrast = cv2.subtract(cv2.subtract(np.minimum(light, paper), ink), brightest - paper)
    return contrast / (paper + np.float32(8)), paper
