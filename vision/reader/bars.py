"""Read a strip's bars against the paper beside them, and say how clearly they show."""

from dataclasses import dataclass

import numpy as np

from vision.geometry import MODULES
from vision.reader.frames import Floats, steps
from vision.reader.pyramid import Pyramid

STEP = 0.25
US, VS = steps(-2.5, 2.5, STEP), steps(-6.125, 6.125, STEP)
INK = np.abs(US) <= 0.75
"""The inner part of the bars: their ends are blurred, or cut off."""
PAPER = US >= 2
BLURS = (0.12, 0.2, 0.3, 0.42, 0.55)
"""Standard deviations in modules, from a sharp photo to one that can barely be read."""
MIDDLE = range(4, 9)
"""The modules that differ between strips, from whichever end they are read."""
MIDDLES = np.array([[pattern >> bit & 1 for bit in range(5)] for pattern in range(32)])
CENTRES = np.abs(VS - (np.arange(MODULES) - MODULES // 2)[:, None]) < 0.3
CENTRES = (CENTRES / CENTRES.sum(axis=1, keepdims=True)).astype(np.float32)
"""Shape (13, samples): averages the middle of each module."""


def _templates() -> Floats:
    """Shape (blurs * 32, samples): each pattern's ink along the strip, from 0 to 1."""
    patterns = np.array([(1, 0, 1, 0, *middle, 0, 1, 0, 1) for middle in MIDDLES])
    distance = VS - (np.arange(MODULES) - MODULES // 2)[:, None]
    blurred = []
    for blur in BLURS:
        rise, fall = (np.tanh(0.85 * (distance + end) / blur) for end in (0.5, -0.5))
        blurred.append(patterns @ (rise - fall) / 2)
    return np.concatenate(blurred).astype(np.float32)


TEMPLATES = _templates()
# The ink's darkness may change steadily along the strip, as it does under glare.
MODELS = np.stack([np.ones_like(TEMPLATES), TEMPLATES, TEMPLATES * VS / 6], axis=2)
BASES = np.linalg.qr(MODELS)[0].transpose(1, 0, 2).reshape(len(VS), -1)
SOLVERS = np.linalg.pinv(MODELS)


@dataclass(frozen=True)
class Bars:
    """What a strip shows if the card's paper lies on the frame's positive side."""

    middle: tuple[int, ...]
    """Modules 4 to 8 in the frame's direction, where 1 is dark."""
    contrast: float
    """The share of the paper's light that the ink takes."""
    misfit: float
    """Root mean square distance from the best pattern, in units of the contrast."""
    weakest: float
    """How far the least clear module strays towards its opposite, in either half of the strip: 0.5 is halfway."""
    paper_gap: float
    """How much the light modules differ from the paper beside them, as a share of it."""
    patchiness: float
    """The deepest dip in the paper along the strip, as a share of its light. A shadow's edge is no dip."""
    paper: float
    """Grey level."""
    blur: float

    def code(self, direction: int) -> int | None:
        """The code, read with (1) or against (-1) the frame. None if the fixed light module is dark that way."""
        *bits, fixed = self.middle[::direction]
        return None if fixed else sum(bit << place for place, bit in enumerate(bits))


def read_bars(pyramid: Pyramid, frames: Floats) -> list[tuple[Bars, Bars]]:
    """For each frame, the reading with the paper on its positive side and the one with it on the negative side."""
    patches = pyramid.patches(frames, US, VS)
    return list(zip(_read(patches), _read(patches[..., ::-1]), strict=True))


def _read(patches: Floats) -> list[Bars]:
    paper = patches[..., PAPER].mean(axis=2) + 2
    paper[:, 1:-1] = (paper[:, :-2] + paper[:, 1:-1] + paper[:, 2:]) / 3
    darkness = np.clip(1 - (patches[..., INK] + 2) / paper[..., None], -1, 1)
    profile = darkness.mean(axis=2)

    explained = ((profile @ BASES).reshape(len(profile), len(TEMPLATES), 3) ** 2).sum(axis=2)
    best = explained.argmax(axis=1)
    weights = SOLVERS[best] @ profile[..., None]
    residual = profile - (MODELS[best] @ weights)[..., 0]
    gap, contrast, _ = weights[..., 0].T
    unit = np.maximum(contrast, 0.01)
    misfit = np.sqrt((residual**2).mean(axis=1)) / unit

    halves = np.stack([darkness[..., :3].mean(axis=2), darkness[..., -3:].mean(axis=2)], axis=1)
    strays = (
        halves - (halves - profile[:, None]).mean(axis=2, keepdims=True) - (profile - residual)[:, None]
    ) @ CENTRES.T
    middles = MIDDLES[best % len(MIDDLES)]
    weakest = (strays[..., MIDDLE] * (1 - 2 * middles[:, None])).max(axis=(1, 2)) / unit

    lit = paper @ CENTRES.T
    rim = np.minimum(np.maximum.accumulate(lit, axis=1), np.maximum.accumulate(lit[:, ::-1], axis=1)[:, ::-1])
    patchiness = (1 - lit / rim).max(axis=1)
    measures = np.column_stack(
        [
            contrast,
            misfit,
            weakest,
            np.abs(gap),
            patchiness,
            np.median(paper, axis=1),
            np.take(BLURS, best // len(MIDDLES)),
        ]
    )
    return [Bars(tuple(middle), *row) for middle, row in zip(middles.tolist(), measures.tolist(), strict=True)]
