"""Look above the bot for an icon whose strip is under a finger. That leaves a whole branch, and no hole in the tree.

It needs no card's outline, and so works on any table. Lengths are modules, in the view from above.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.reader.bodies import ink_of
from vision.reader.frames import CARD_HEIGHT, Floats, Pixels
from vision.reader.icons import FEW_CARDS
from vision.reader.overhead import DETAIL, Overhead

ASIDE, ABOVE = 3.2 * CARD_HEIGHT, 2.2 * CARD_HEIGHT
"""From the top card's corners, to where its parent's icon may end."""
HEIGHTS, WIDTHS = (4, 12), (1.9, 19)
"""Of an icon, or of a part of one."""
ONE_STROKE = 3
"""A narrower mark may be a digit, but also a groove in the wood. It counts only beside a bot of one or two cards."""
JOINS = (1, 2.4)
"""Lines as close as these are one mark. The first keeps an icon clear of the finger, and the second keeps it whole."""
MARGIN = 2 * DETAIL
"""Samples of blank paper around an icon."""
FAINTEST_LINE, OF_THE_USUAL = (0.05, 0.1), 0.4
"""A line's darkness beyond that of blank paper: its bounds, and as a share of the known icons'."""
UNEVEN, MOSTLY = 0.15, 0.85
"""In the margin, the second share of the samples differs from the paper's light by less than the first."""
STANDS_OUT, FINEST_GRAIN = 4.5, 0.007
"""An icon's lines have this many times the margin's darkness. In generated scenes, wood and cloth reach 4."""
SOLID, FILLED = 0.38, 0.77
"""An icon's mean darkness stays below these shares of the bars' and of its own lines'. A shop's barcode has more than
the first, and a cloth's square more than the second."""
DEEPEST_SHADOW = 0.3
PALEST_FINGER = 0.9
"""Both as shares of the paper's light."""
TO_THE_STRIP, FINGER = 20, 2
"""How far left of an icon its strip may be, and the least width of what hides it."""


def hidden_parents(overhead: Overhead, searched: Pixels) -> Iterator[Floats]:
    """Boxes on the table around thin lines amid blank paper, with something to their left. A written name has not."""
    top = int(overhead.outlines[..., 1].mean(axis=1).argmin())
    card, (left, above), (right, below) = overhead.cards[top], *np.sort(overhead.outlines[top], axis=0)[[0, -1]]
    # Some lone cards read alike either way up, and two cards have no other row to show that one is missing.
    is_tiny = sum(not each.is_number for each in overhead.cards) <= FEW_CARDS
    end = below + ABOVE if is_tiny else above + 2
    low, high = np.maximum(overhead.samples(np.array([(left - ASIDE, above - ABOVE), (right + ASIDE, end)])), 0)
    part = np.s_[low[1] : high[1], low[0] : high[0]]
    view, unknown = overhead.view[part].astype(np.float32), searched[part].copy()
    if min(view.shape) < HEIGHTS[0] * DETAIL:
        return
    for outline in overhead.outlines:
        cv2.fillConvexPoly(unknown, overhead.samples(outline) - low, (0,))
    (darkness,), _ = ink_of(view[None])
    faintest = np.clip(OF_THE_USUAL * min(each.side.body.ink for each in overhead.cards), *FAINTEST_LINE)
    ink = darkness > faintest + 2.5 * np.quantile(darkness[::2, ::2], 0.25)
    for hull in _marks(ink):
        x, y, width, height = cv2.boundingRect(hull)
        around = np.s_[y - MARGIN : y + height + MARGIN, x - MARGIN : x + width + MARGIN]
        if not unknown[y + height // 2, x + width // 2] or not view[around].all():  # Beyond the picture it is 0.
            continue
        if not is_tiny and min(cv2.minAreaRect(hull)[1]) < ONE_STROKE * DETAIL:
            continue
        inside, margin = _inside_and_margin(hull)
        paper, grain = np.quantile(view[around][margin], 0.7), np.quantile(darkness[around][margin], 0.85)
        marks = 1 - view[around][inside] / paper
        lines = np.quantile(marks, 0.95)
        hiding = np.median(view[y : y + height, max(x - TO_THE_STRIP * DETAIL, 0) : x], axis=0) < PALEST_FINGER * paper
        if (
            paper > DEEPEST_SHADOW * card.side.bars.paper
            and ((np.abs(view[around] - paper) < UNEVEN * paper) & ~ink[around])[margin].mean() > MOSTLY
            and marks.mean() < min(SOLID * card.side.bars.contrast, FILLED * lines)
            and lines > STANDS_OUT * (grain + FINEST_GRAIN)
            and hiding.sum() > FINGER * DETAIL
        ):
            corners = low + np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
            yield overhead.places(corners)


def _marks(ink: np.ndarray) -> Iterator[np.ndarray]:
    """The outline of each bunch of lines that has an icon's size, and room for a margin."""
    for join in JOINS:
        marks = cv2.morphologyEx(ink.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((round(join * DETAIL),) * 2, np.uint8))
        for contour in cv2.findContours(marks, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(contour)
            sized = HEIGHTS[0] < height / DETAIL < HEIGHTS[1] and WIDTHS[0] < width / DETAIL < WIDTHS[1]
            if sized and min(x, y, ink.shape[1] - x - width, ink.shape[0] - y - height) >= MARGIN:
                yield cv2.convexHull(contour)


def _inside_and_margin(hull: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Masks of the box around the outline and its margin."""
    x, y, width, height = cv2.boundingRect(hull)
    outside = np.ones((height + 2 * MARGIN, width + 2 * MARGIN), np.uint8)
    cv2.drawContours(outside, [hull], 0, (0,), cv2.FILLED, offset=(MARGIN - x, MARGIN - y))
    distance = cv2.distanceTransform(outside, cv2.DIST_L2, 3)
    return outside == 0, (distance > 1) & (distance <= MARGIN)
