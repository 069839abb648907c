"""From rough frames to strips: fit and read each, then let every guard belong to one strip only."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from robots.engine import NUMBER_CARDS, Card
from vision.reader.bars import Bars, read_bars
from vision.reader.bodies import Body, bodies
from vision.reader.fit import fitted
from vision.reader.frames import Floats, flipped, handedness, offsets
from vision.reader.pyramid import Pyramid

WORST_MISFIT, WORST_PAPER_GAP, LEAST_CONTRAST = 0.19, 0.3, 0.15
"""Beyond these it is no strip at all. Those on the sample photos stay under 0.07 and 0.06, and over 0.55."""
FAINTEST_ICON = 0.04
"""The thin outlines of classic icons give 0.1 even when out of focus. Blank paper gives under 0.03."""
CLEAR_COST, WORST_COST = 1.2, 3.0
SAME_STRIP, SAME_FIT = 0.7, 0.3
"""Modules between two frames. Across looks only the closer are dropped, as the other may suit the table better."""
GLARE = 0.35
"""A strip's fading. Classic strips in even light stay below it."""
FACE_COST = 0.25
"""A card that was found by its face gives way to a clear strip in the same place, and to no other."""

Face = Card | tuple[int, ...]
"""A card, or the numbers on a number card, of which a blank one has none."""


def code_of(face: Face) -> int:
    return face.code if isinstance(face, Card) else (*NUMBER_CARDS, ()).index(face)


def ramp(value: float, good: float, bad: float) -> float:
    """0 at `good` or better, and 1 at `bad` or worse."""
    return min(max((value - good) / (bad - good), 0), 1)


@dataclass(frozen=True)
class Side:
    """The evidence that a card lies on one side of a strip."""

    bars: Bars
    body: Body
    face: Face | None = None
    """If the card was found by its face, which then stands the frame's way up."""

    def code(self, direction: int) -> int | None:
        """Read with (1) or against (-1) the frame. None if no card can lie that way."""
        if self.face is None:
            return self.bars.code(direction)
        return code_of(self.face) if direction > 0 else None

    @property
    def icon(self) -> float:
        """How dark the icon is, against the bars: glare fades both."""
        return self.body.ink / min(max(self.bars.contrast, 0.3), 1)

    @cached_property
    def cost(self) -> float:
        """0 for a perfect card, and about 1 more for each thing that speaks against one."""
        if self.face is not None:
            return FACE_COST
        bars, body = self.bars, self.body
        # An icon amid blank space is on paper, even if a shadow makes that as dark as a table.
        is_paper = self.icon > 2 * FAINTEST_ICON and body.rim < body.ink / 3
        return (
            2 * ramp(bars.misfit, 0.05, 0.22)
            + 2 * ramp(bars.paper_gap, 0.06, 0.35)
            + 0.5 * ramp(bars.weakest, 0.1, 0.4)
            + ramp(bars.patchiness, 0.08, 0.35)
            + ramp(bars.contrast, 0.35, 0.1)
            + 1.5 * ramp(self.icon, 2 * FAINTEST_ICON, FAINTEST_ICON / 2)
            + 1.5 * ramp(body.clear, 0.45, 0.15)
            + 0.8 * ramp(body.level / bars.paper, 0.7, 0.35) * (not is_paper)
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

    @cached_property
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
    readings = read_bars(pyramid, lit, frames, may_be_spoilt=upright)
    misfits = np.array([min(_misfit(bars) for bars in pair) for pair in readings])
    kept = np.argsort(misfits)[: np.count_nonzero(misfits < WORST_MISFIT)]
    kept = kept[_is_first(frames[kept], SAME_STRIP)]
    strips = _with_bodies(pyramid, frames[kept], [readings[index] for index in kept])
    return [strip for strip in strips if strip.cost < WORST_COST]


def strips_at(pyramid: Pyramid, frames: Floats) -> list[Strip]:
    """Whatever shows in these frames, however little like a strip."""
    return _with_bodies(pyramid, frames, read_bars(pyramid, pyramid, frames))


def _with_bodies(pyramid: Pyramid, frames: Floats, readings: list[tuple[Bars, Bars]]) -> list[Strip]:
    beside = zip(bodies(pyramid, frames), bodies(pyramid, flipped(frames, -1, 1)), strict=True)
    return [Strip(frame, *map(Side, bars, pair)) for frame, bars, pair in zip(frames, readings, beside, strict=True)]


def without_repeats(strips: list[Strip]) -> list[Strip]:
    """Of those that lie alike and say the same, the clearest. Each look at a picture finds most strips again.

    Each side has its own clearest, as a shadow can make the card's side look the worse.
    """
    kept: list[Strip] = []
    for sign in (1, -1):
        groups: dict[tuple[object, ...], list[Strip]] = defaultdict(list)
        for strip in sorted(strips, key=lambda strip: strip.side(sign).cost):
            side = strip.side(sign)
            if side is strip.best or (side.cost < CLEAR_COST and not strip.best.face):
                groups[side.face, side.bars.middle, strip.frame[1].sum() > 0].append(strip)  # Frames may be turned.
        for group in groups.values():
            kept += compress(group, _is_first(np.array([strip.frame for strip in group]), SAME_FIT))
    return list(dict.fromkeys(kept))


def in_place_of(strips: list[Strip], better: list[Strip]) -> list[Strip]:
    """The better ones, and those of the others that lie elsewhere."""
    places = np.array([strip.frame[0] for strip in strips])
    near = (np.abs(offsets(np.array([strip.frame for strip in better]), places)) < SAME_STRIP).all(axis=2)
    same = np.asarray(near.any(axis=0))
    return better + [strip for strip, is_same in zip(strips, same, strict=True) if strip.best.face or not is_same]


def not_bettered(strips: list[Strip], faces: list[Strip]) -> list[Strip]:
    """Without those that a face knows better: glare fades a strip, or lets it slip along by two modules.

    A clear one that lies just where the face says stays. If the two disagree, the player is asked.
    """
    if not strips or not faces:
        return strips
    places = np.array([strip.frame[0] for strip in strips])
    u, v = np.abs(np.moveaxis(offsets(np.array([face.frame for face in faces]), places), 2, 0))
    faded = np.array([strip.best.bars.fading > GLARE for strip in strips])
    return list(compress(strips, ~((u < 1.5) & (v < 3) & (faded | (v > 1.3))).any(axis=0)))


def _misfit(bars: Bars) -> float:
    has_code = bars.code(1) is not None or bars.code(-1) is not None
    return bars.misfit if has_code and bars.contrast > LEAST_CONTRAST and bars.paper_gap < WORST_PAPER_GAP else np.inf


def _is_first(frames: Floats, within: float) -> np.ndarray:
    """For each frame, whether none before it has the same place, length and direction."""
    along = frames[:, 2] @ (1, 1j)
    same = (np.abs(offsets(frames, frames[:, 0])) < within).all(axis=2)
    same &= np.abs((along / along[:, None]) ** 2 - 1) < 0.3 * within
    return np.asarray(~np.triu(same, 1).any(axis=0))
