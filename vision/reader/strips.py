"""From rough frames to strips: fit and read each, then let every guard belong to one strip only."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from vision.reader.bars import Bars, read_bars
from vision.reader.bodies import Body, bodies
from vision.reader.fit import fitted
from vision.reader.frames import STRIP_LENGTH, Floats, flipped, handedness, offsets
from vision.reader.pyramid import Pyramid

WORST_MISFIT, WORST_PAPER_GAP, LEAST_CONTRAST = 0.19, 0.3, 0.15
"""Beyond these it is no strip at all. Those on the sample photos stay under 0.07 and 0.06, and over 0.55."""
FAINTEST_ICON = 0.04
"""The thin outlines of classic icons give 0.1 even when out of focus. Blank paper gives under 0.03."""
CLEAR_COST, WORST_COST = 1.2, 3.0
SAME_PLACE = 0.3
"""Modules."""


def ramp(value: float, good: float, bad: float) -> float:
    """0 at `good` or better, and 1 at `bad` or worse."""
    return min(max((value - good) / (bad - good), 0), 1)


@dataclass(frozen=True)
class Side:
    """The evidence that a card lies on one side of a strip."""

    bars: Bars
    body: Body

    @property
    def icon(self) -> float:
        """How dark the icon is, against the bars: glare fades both."""
        return self.body.ink / min(max(self.bars.contrast, 0.3), 1)

    @cached_property
    def cost(self) -> float:
        """0 for a perfect card, and about 1 more for each thing that speaks against one."""
        bars, body = self.bars, self.body
        return (
            2 * ramp(bars.misfit, 0.05, 0.22)
            + 2 * ramp(bars.paper_gap, 0.06, 0.35)
            + 0.5 * ramp(bars.weakest, 0.1, 0.4)
            + ramp(bars.patchiness, 0.08, 0.35)
            + ramp(bars.contrast, 0.35, 0.1)
            + 1.5 * ramp(self.icon, 2 * FAINTEST_ICON, FAINTEST_ICON / 2)
            + 1.5 * ramp(body.clear, 0.45, 0.15)
            + 0.8 * ramp(body.level / bars.paper, 0.7, 0.35)
            + 1.5 * ramp(body.level / bars.paper, 0.28, 0.15)
        )


@dataclass(frozen=True, eq=False)
class Strip:
    frame: Floats
    """Never mirrored. Which end is up and which side has the card is not known yet."""
    positive: Side
    negative: Side

    def side(self, sign: int) -> Side:
        return self.positive if sign > 0 else self.negative

    @property
    def best(self) -> Side:
        return min(self.positive, self.negative, key=lambda side: side.cost)

    @property
    def cost(self) -> float:
        return self.best.cost


def examine(pyramid: Pyramid, lit: Pyramid, seeds: Floats, *, upright: bool = False) -> list[Strip]:
    """The strips that these rough frames lead to, each once.

    `lit` is the pyramid itself or its evenly lit copy. `upright` seeds have the right width and the paper on their
    positive side.
    """
    frames = fitted(lit, seeds, upright=upright)
    if len(frames) == 0:
        return []
    frames[handedness(frames) < 0, 1] *= -1
    readings = read_bars(pyramid, lit, frames)
    misfits = np.array([min(_misfit(bars) for bars in pair) for pair in readings])
    kept = _distinct(frames, [index for index in np.argsort(misfits).tolist() if misfits[index] < WORST_MISFIT])
    beside = zip(bodies(pyramid, frames[kept]), bodies(pyramid, flipped(frames[kept], -1, 1)), strict=True)
    strips = [Strip(frames[index], *map(Side, readings[index], pair)) for index, pair in zip(kept, beside, strict=True)]
    return [strip for strip in strips if strip.cost < WORST_COST]


def without_repeats(strips: list[Strip]) -> list[Strip]:
    """Of those that lie alike and say the same, the clearest. Each look at a picture finds most strips again."""
    groups: dict[tuple[object, ...], list[Strip]] = defaultdict(list)
    for strip in sorted(strips, key=lambda strip: strip.cost):
        groups[strip.best is strip.positive, strip.best.bars.code(1), strip.best.bars.code(-1)].append(strip)
    kept: list[Strip] = []
    for group in groups.values():
        frames = np.array([strip.frame for strip in group])
        corners = frames[:, 0] + frames[:, 1] + STRIP_LENGTH / 2 * frames[:, 2]
        same = (np.abs(offsets(frames, corners) - (1, STRIP_LENGTH / 2)) < SAME_PLACE).all(axis=2)
        same &= (np.abs(offsets(frames, frames[:, 0])) < SAME_PLACE).all(axis=2)
        kept += compress(group, ~np.triu(same, 1).any(axis=0))
    return kept


def _misfit(bars: Bars) -> float:
    has_code = bars.code(1) is not None or bars.code(-1) is not None
    return bars.misfit if has_code and bars.contrast > LEAST_CONTRAST and bars.paper_gap < WORST_PAPER_GAP else np.inf


def _distinct(frames: Floats, best_first: list[int]) -> list[int]:
    chosen = frames[best_first]
    along = chosen[:, 2, 0] + 1j * chosen[:, 2, 1]
    same = (np.abs(offsets(chosen, chosen[:, 0])) < 0.7).all(axis=2) & (np.abs((along / along[:, None]) ** 2 - 1) < 0.2)
    repeated = np.asarray(np.triu(same, 1).any(axis=0))
    return [index for index, repeat in zip(best_first, repeated.tolist(), strict=True) if not repeat]
