"""Read a strip's bars against the paper beside them, and say how clearly they show."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import MODULES
from vision.reader.frames import Floats, steps
from vision.reader.pyramid import Pyramid

STEP = 0.25
US, VS = steps(-2.5, 2.5, STEP), steps(-6.125, 6.125, STEP)
INK = np.abs(US) <= 0.75
"""The inner part of the bars: their ends are blurred, or cut off."""
INNER_ENDS = (US >= 0.5) & (US <= 1)
"""What is left of the bars when scissors have taken two thirds of them."""
RIM = US == 1
"""What a scanner's filter leaves of bars that merge with a dark table."""
PALE_LINE = np.ones((3, 3), np.uint8)
"""Samples. What is light and thinner than this is a printer's streak, and no gap between bars."""
WHOLE_ENOUGH = 0.02
"""The inner ends, or the bars without streaks, are read in place of the whole only if they fit better by this much."""
CLEAN = 0.15
"""Flaws, in a strip that needs no second thought."""
PAPER = US >= 2
BLURS = (0.12, 0.2, 0.3, 0.42, 0.55)
"""Standard deviations in modules, from a sharp photo to one that can barely be read."""
MIDDLE = range(4, 9)
"""The modules that differ between strips, from whichever end they are read."""
MIDDLES = np.array([[pattern >> bit & 1 for bit in range(5)] for pattern in range(32)])
PATTERNS = np.array([(1, 0, 1, 0, *middle, 0, 1, 0, 1) for middle in MIDDLES])
FADING_DIP, FADING_SHARE = 0.12, 0.6
"""A dip of at least this depth that has no edges counts for this share of its depth."""
PALER_BAR = 0.7
"""How much a bar's paleness counts, against a trace of ink in a gap. Printers lose ink, and so does glare."""
BLACK = 2
"""Grey levels added before dividing, so that black is never divided by."""
CENTRES = np.abs(VS - (np.arange(MODULES) - MODULES // 2)[:, None]) < 0.3
CENTRES = (CENTRES / CENTRES.sum(axis=1, keepdims=True)).astype(np.float32)
"""Shape (13, samples): averages the middle of each module."""


def _templates() -> Floats:
    """Shape (blurs * 32, samples): each pattern's ink along the strip, from 0 to 1."""
    distance = VS - (np.arange(MODULES) - MODULES // 2)[:, None]
    blurred = []
    for blur in BLURS:
        rise, fall = (np.tanh(0.85 * (distance + end) / blur) for end in (0.5, -0.5))
        blurred.append(PATTERNS @ (rise - fall) / 2)
    return np.concatenate(blurred).astype(np.float32)


TEMPLATES = _templates()
# Glare makes the ink paler towards one end, and a camera close by moves the middle bars towards the far end.
BEND = np.gradient(TEMPLATES, axis=1) * (1 - (VS / 4.5) ** 2)
MODELS = np.stack([np.ones_like(TEMPLATES), TEMPLATES, TEMPLATES * VS / 6, BEND], axis=2)
BASES = np.linalg.qr(MODELS)[0].transpose(1, 0, 2).reshape(len(VS), -1)
SOLVERS = np.linalg.pinv(MODELS)


@dataclass(frozen=True)
class Bars:
    """What a strip shows if the card's paper lies on the frame's positive side."""

    middle: tuple[int, ...]
    """Modules 4 to 8 in the frame's direction, where 1 is dark."""
    inks: tuple[float, ...]
    """How dark each of the 13 modules is, as a share of the darkest. A light one has 0."""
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
    blot: float
    """The same, between the bars alone."""
    shine: float
    """How much brighter the middle of the strip is than its ends, as under a spot of glare."""
    spot: float
    """Like `shine`, but against the paper beside it, which a band of light brightens too."""
    unevenness: float
    """How much less light falls on the darkest of the paper and the gaps than on the brightest, as a share of that."""
    paper: float
    """Grey level."""
    blur: float

    @property
    def flaws(self) -> float:
        return self.misfit + self.paper_gap / 2 + self.weakest / 4

    @property
    def fading(self) -> float:
        """How much paler the palest bar is than the darkest, as a share of that."""
        return 1 - min(filter(None, self.inks))

    @property
    def fading_in_gaps(self) -> float:
        """The same for a bar in one of the code's gaps, if the two bars to either side go on fading towards it."""
        bars, palest = [at for at, ink in enumerate(self.inks) if ink], 1.0
        for gap in set(MIDDLE) - set(bars):
            for near, far, *_ in ([at for at in bars if at > gap], [at for at in bars[::-1] if at < gap]):
                slope = (self.inks[near] - self.inks[far]) / abs(near - far)
                palest = min(palest, self.inks[near] + min(slope, 0) * abs(gap - near))
        return 1 - palest

    def code(self, direction: int) -> int | None:
        """The code, read with (1) or against (-1) the frame. None if the fixed light module is dark that way."""
        *bits, fixed = self.middle[::direction]
        return None if fixed else sum(bit << place for place, bit in enumerate(bits))


def read_bars(
    pyramid: Pyramid, lit: Pyramid, frames: Floats, *, may_be_spoilt: bool = False
) -> list[tuple[Bars, Bars]]:
    """For each frame, the reading with the paper on its positive side and the one with it on the negative side.

    The bits come from `lit`, which may have had its shadows divided out. That would hide a finger too, so the signs
    of one always come from the picture as it is. A strip that `may_be_spoilt` may be cut short or streaked.
    """
    plain = pyramid.patches(frames, US, VS) + BLACK
    patches = plain if lit is pyramid else lit.patches(frames, US, VS) + BLACK
    sides = []
    for sign in (1, -1):
        side, bare = patches[..., ::sign], plain[..., ::sign]
        ways = [_read(side, bare, INK)]
        if pyramid.is_filtered:
            rims = np.minimum(side, np.minimum(np.roll(side, 1, axis=2), np.roll(side, -1, axis=2)))
            ways = [list(map(_fuller, ways[0], _read(np.where(RIM, rims, side), bare, RIM)))]
        if may_be_spoilt:
            mended = np.array([cv2.morphologyEx(patch, cv2.MORPH_OPEN, PALE_LINE) for patch in side], np.float32)
            ways += [_read(side, bare, INNER_ENDS), _read(mended, bare, INK)]
        sides.append([_clearest(*readings) for readings in zip(*ways, strict=True)])
    return list(zip(*sides, strict=True))


def bars_in(patch: Floats) -> Bars:
    """What one patch of `VS` by `US` shows, with the paper on its positive side."""
    return _clearest(*(_read(patch[None], patch[None], ink)[0] for ink in (INK, INNER_ENDS)))


def _fuller(whole: Bars, rim: Bars) -> Bars:
    """A thick bar whose hollow opens onto the table is left unfilled, and can pass for two thin ones."""
    return rim if sum(rim.middle) > sum(whole.middle) and rim.flaws < CLEAN else _clearest(whole, rim)


def _clearest(whole: Bars, *others: Bars) -> Bars:
    """A shadow that ends on the bars leaves their inner ends clear."""
    return min((whole, *others), key=lambda bars: bars.flaws + bars.blot / 2 + WHOLE_ENOUGH * (bars is not whole))


def _read(patches: Floats, plain: Floats, ink: np.ndarray) -> list[Bars]:
    paper = patches[..., PAPER].mean(axis=2)
    paper[:, 1:-1] = (paper[:, :-2] + paper[:, 1:-1] + paper[:, 2:]) / 3
    darkness = np.clip(1 - patches[..., ink] / paper[..., None], -1, 1)
    profile = darkness.mean(axis=2)

    explained = ((profile @ BASES).reshape(len(profile), len(TEMPLATES), -1) ** 2).sum(axis=2)
    best = explained.argmax(axis=1)
    middles = MIDDLES[best % len(MIDDLES)]
    weights = SOLVERS[best] @ profile[..., None]
    expected = (MODELS[best] @ weights)[..., 0]
    gap, contrast, *_ = weights[..., 0].T
    unit = np.maximum(contrast, 0.01)
    misfit = np.sqrt(((profile - expected) ** 2).mean(axis=1)) / unit

    halves = np.stack([darkness[..., :3].mean(axis=2), darkness[..., -3:].mean(axis=2)], axis=1) - expected[:, None]
    strays = (halves - halves.mean(axis=2, keepdims=True)) @ CENTRES.T
    weakest = (strays[..., MIDDLE] * np.where(middles[:, None], -PALER_BAR, 1)).max(axis=(1, 2)) / unit

    # The light that falls on each light module, once the blur from its dark neighbours is allowed for.
    beside = plain[..., PAPER].mean(axis=2) @ CENTRES.T
    # Too much blur is fitted with ink that takes more than all the light, which none does.
    spill = np.clip((expected - gap[:, None]) @ CENTRES.T / np.maximum(contrast, 1)[:, None], 0, 0.6)
    seen = np.where(PATTERNS[best % len(MIDDLES)], np.nan, plain[..., ink].mean(axis=2) @ CENTRES.T)
    least, light, most = (seen / (1 - share * spill) for share in (0.7, 1, 1.3))
    dip = _deepest_dip(beside, beside)
    # A camera's sharpening makes a gap between bars brighter than paper, which is no rim for a dip.
    blot = _deepest_dip(np.minimum(least, beside), most)
    patchiness = np.maximum(dip, blot)
    # A thing that lies on the card has edges. The corner of a shadow fades in and out.
    slopes = np.diff(np.log(beside), axis=1)
    fades = (dip > FADING_DIP) & (np.minimum(slopes.max(axis=1), -slopes.min(axis=1)) < dip / 2)
    patchiness[fades] *= FADING_SHARE
    ends = np.maximum(beside[:, (1, -2)].max(axis=1), light[:, (1, -2)].max(axis=1))
    shine = np.nanmax(least[:, 3:-3], axis=1) / ends - 1
    spot = np.nanmax((least / beside)[:, 3:-3], axis=1) / (light / beside)[:, (1, -2)].max(axis=1) - 1

    unevenness = 1 - np.fmin(beside, most).min(axis=1) / np.fmax(beside, least).max(axis=1)

    inked = (profile - gap[:, None]) @ CENTRES.T / np.maximum(TEMPLATES[best] @ CENTRES.T, 0.1)
    inked = np.maximum(inked, 0.001) * PATTERNS[best % len(MIDDLES)]
    inks = inked / inked.max(axis=1, keepdims=True)

    level, blur = np.nanmean(light, axis=1), np.take(BLURS, best // len(MIDDLES))
    flaws = [misfit, weakest, np.abs(gap), patchiness, blot, shine, spot, unevenness]
    measures = np.column_stack([contrast, *flaws, level, blur])
    rows = zip(middles.tolist(), inks.tolist(), measures.tolist(), strict=True)
    return [Bars(tuple(middle), tuple(ink), *row) for middle, ink, row in rows]


def _deepest_dip(least: Floats, most: Floats) -> Floats:
    """How far the middle of each row surely falls below both its ends. Skips what is not a number."""
    rim = np.minimum(np.fmax.accumulate(least, axis=1), np.fmax.accumulate(least[:, ::-1], axis=1)[:, ::-1])
    return np.asarray(np.nanmax(1 - most / rim, axis=1, initial=0, where=np.isin(np.arange(MODULES), MIDDLE)))
