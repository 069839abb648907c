"""Tell a page with something on it from the blank back that a two-sided scanner adds."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

MAX_PAGES = 4
PREVIEW_SIDE = 600
"""Pixels. On A4 that is two to a millimetre, which keeps a strip's bars and fades dust."""
MARGIN = 0.08
"""The share of each side that may hold a scanner's shadow, punched holes or an app's name."""
INK = 70
"""Grey levels from the paper's. Noise, folds and what shows through from the front stay below it."""
MOST_SPECKS = 0.0003
"""The share of a blank page that may be inked. One action card at 70% inks over twice as much of A4."""


def _contrast(page: Image.Image) -> NDArray[np.float32]:
    grey = np.asarray(page.reduce(max(max(page.size) // PREVIEW_SIDE, 1)).convert("L"), np.float32)
    grey -= np.median(grey)
    return np.abs(grey)


def is_blank(page: Image.Image) -> bool:
    contrast = _contrast(page)
    top, left = (int(MARGIN * side) for side in contrast.shape)
    return bool((contrast[top : -top or None, left : -left or None] > INK).mean() <= MOST_SPECKS)


def fullness(page: Image.Image) -> float:
    """For choosing among pages that all seem blank: the cards may be pale, or lie in the margin."""
    return float(np.square(_contrast(page)).mean())
