"""What lies beside a strip: a card has paper there, with an icon on it."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.reader.frames import Floats, steps
from vision.reader.pyramid import Pyramid

STEP = 1 / 3
VS = steps(-6, 6, STEP)
NEAR = steps(2, 12, STEP)
"""Modules right of the strip's centre that every card covers."""
THICKEST_INK = 19
"""Samples. A darker area that is wider than this both ways is shadow or table."""
SQUARE, DISC = np.ones((THICKEST_INK, THICKEST_INK), np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))
"""The square takes a shadow's corner for ink. The disc reaches into it, but is slow, and only for thin lines."""
RIM_SHARE, RIM_NOISE = 0.45, 0.04
"""A rim is blank with less ink than this share of the icon's, and this much more."""


@dataclass(frozen=True)
class Body:
    ink: float
    """How dark the darkest lines are, as a share of the paper's light."""
    clear: float
    """The share of the area that is blank."""
    level: float
    """The grey level of what is blank."""
    rim: float
    """Like `ink`, along the top and the bottom."""

    @property
    def has_a_blank_rim(self) -> bool:
        """A classic icon has. Wood grain, stripes and lines of writing have not."""
        return self.rim < RIM_SHARE * self.ink + RIM_NOISE


def ink_of(patches: Floats, kernel: np.ndarray = SQUARE) -> tuple[Floats, Floats]:
    """Each sample's darkness from 0 to 1, and the paper's grey level there. Shadows and their edges count as paper."""
    smooth = [cv2.GaussianBlur(patch, (3, 3), 0.7) for patch in patches]
    edge = THICKEST_INK // 2
    padded = (cv2.copyMakeBorder(patch, edge, edge, edge, edge, cv2.BORDER_REPLICATE) for patch in smooth)
    paper = np.array([cv2.morphologyEx(patch, cv2.MORPH_CLOSE, kernel)[edge:-edge, edge:-edge] for patch in padded])
    return (paper - np.array(smooth)) / (paper + 8), np.asarray(paper, np.float32)


def bodies(pyramid: Pyramid, frames: Floats, us: Floats = NEAR, kernel: np.ndarray = SQUARE) -> list[Body]:
    if len(frames) == 0:
        return []
    darkness, paper = ink_of(pyramid.patches(frames, us, VS), kernel)
    ranked = np.sort(darkness.reshape(len(frames), -1), axis=1)
    # The closing rides on the noise's peaks, so even blank paper has some darkness.
    floor, lines = ranked[:, ranked.shape[1] // 4], ranked[:, ranked.shape[1] * 96 // 100]
    clear = (ranked < 0.18).mean(axis=1)
    level = np.median(paper.reshape(len(frames), -1), axis=1)
    rim = np.sort(darkness[:, (0, -1)].reshape(len(frames), -1), axis=1)[:, -len(us) // 5]
    return [Body(*row) for row in np.column_stack([lines - 2.5 * floor, clear, level, rim - 2.5 * floor]).tolist()]
