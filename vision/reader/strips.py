"""From rough frames to strips: fit and read each, then let every guard belong to one strip only."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from vision.reader.bars import Bars, read_bars
from vision.reader.bodies import Body, bodies
from vision.reader.fit import fitted
from vision.reader.frames import Floats, flipped, handedness, module_size, offsets
from vision.reader.pyramid import Pyramid

WORST_MISFIT, WORST_PAPER_GAP, LEAST_CONTRAST = 0.19, 0.3, 0.15
"""Beyond these it is no strip at all. Those on the sample photos stay under 0.07 and 0.06, and over 0.55."""
FAINTEST_ICON = 0.05
"""The thin outlines of classic icons give 0.1 even when out of focus. Blank paper gives under 0.03."""
WORST_COST = 3.0
BIGGEST_TANGLE = 40
"""Overlapping strips are sorted out exactly up to this many in one bunch."""


def ramp(value: float, good: float, bad: float) -> float:
    """0 at `good` or better, and 1 at `bad` or worse."""
    return min(max((value - good) / (bad - good), 0), 1)


@dataclass(frozen=True)
class Side:
    """The evidence that a card lies on one side of a strip."""

    bars: Bars
    body: Body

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
            + 1.5 * ramp(body.ink, 2 * FAINTEST_ICON, FAINTEST_ICON / 2)
            + 1.5 * ramp(body.clear, 0.45, 0.15)
            + 0.8 * ramp(body.level / bars.paper, 0.7, 0.35)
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
    def cost(self) -> float:
        return min(self.positive.cost, self.negative.cost)


def examine(pyramid: Pyramid, lit: Pyramid, seeds: Floats) -> list[Strip]:
    """The strips that these rough frames lead to, each once."""
    frames = fitted(lit, seeds)
    if len(frames) == 0:
        return []
    frames[handedness(frames) < 0, 1] *= -1
    readings = read_bars(pyramid, lit, frames)
    misfits = np.array([min(_misfit(bars) for bars in pair) for pair in readings])
    kept = _distinct(frames, [index for index in np.argsort(misfits).tolist() if misfits[index] < WORST_MISFIT])
    beside = zip(bodies(pyramid, frames[kept]), bodies(pyramid, flipped(frames[kept], -1, 1)), strict=True)
    strips = [Strip(frames[index], *map(Side, readings[index], pair)) for index, pair in zip(kept, beside, strict=True)]
    return [strip for strip in strips if strip.cost < WORST_COST]


def _misfit(bars: Bars) -> float:
    has_code = bars.code(1) is not None or bars.code(-1) is not None
    return bars.misfit if has_code and bars.contrast > LEAST_CONTRAST and bars.paper_gap < WORST_PAPER_GAP else np.inf


def _distinct(frames: Floats, best_first: list[int]) -> list[int]:
    chosen = frames[best_first]
    sizes = module_size(chosen)
    same = (np.abs(offsets(chosen, chosen[:, 0])) < 0.7).all(axis=2) & (np.abs(sizes / sizes[:, None] - 1) < 0.08)
    repeated = np.triu(same, 1).any(axis=0)
    return [index for index, repeat in zip(best_first, repeated.tolist(), strict=True) if not repeat]


def without_phantoms(strips: list[Strip]) -> list[Strip]:
    """The best set of strips of which no two overlap.

    One card's bottom guard and the top guard of the card below it look just like a `forward` card. Such a phantom
    overlaps two true strips, which outweigh it together.
    """
    if not strips:
        return []
    strips = sorted(strips, key=lambda strip: strip.cost)
    frames = np.array([strip.frame for strip in strips])
    clash = np.zeros((len(strips), len(strips)), bool)
    for v in (-5.5, -3, 0, 3, 5.5):
        clash |= (np.abs(offsets(frames, frames[:, 0] + v * frames[:, 2])) < (1.8, 6.5)).all(axis=2)
    rivals = [frozenset(np.flatnonzero(row).tolist()) for row in clash | clash.T]
    worth = [1 / (1 + strip.cost) ** 2 for strip in strips]

    @cache
    def best(among: frozenset[int]) -> tuple[int, ...]:
        chosen: tuple[int, ...] = ()
        while among:
            tangle = _tangle(min(among), among, rivals)
            among -= tangle
            pivot = min(tangle)
            options = [(pivot, *best(tangle - rivals[pivot]))]
            if 1 < len(tangle) <= BIGGEST_TANGLE:
                options.append(best(tangle - {pivot}))
            chosen += max(options, key=lambda option: sum(worth[index] for index in option))
        return chosen

    return [strips[index] for index in sorted(best(frozenset(range(len(strips)))))]


def _tangle(start: int, among: frozenset[int], rivals: list[frozenset[int]]) -> frozenset[int]:
    """Those that are linked to `start` by overlaps."""
    reached, fresh = frozenset({start}), frozenset({start})
    while fresh:
        fresh = (frozenset().union(*(rivals[index] for index in fresh)) & among) - reached
        reached |= fresh
    return reached
