"""Generate a winding track, and space objects unevenly along it.

Lengths are in board units: a board is 360 wide, so one unit is about one pixel on a phone.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise
from random import Random

from robots.party.chance import between, shuffled

Point = tuple[float, float]

WIDTH, HEIGHT = 360, 480
CORNER: Point = (328, 32)  # The centre of the corner number.
STOP_RADIUS = 25  # An object stays a 44 px touch target on a phone 340 px wide.
LEAST_APART = 2 * STOP_RADIUS + 6
LONGEST_GAP = 3.0  # Times the shortest: enough that counting objects doesn't work, and only timing does.
POINTS_PER_BEND = 10
TRIES = 200


@dataclass(frozen=True)
class Stop:
    """An object on a track, `distance` along it from the start."""

    thing: str
    at: Point
    distance: float


@dataclass(frozen=True)
class Track:
    line: tuple[Point, ...]
    stops: tuple[Stop, ...]

    @property
    def length(self) -> float:
        return self.stops[-1].distance

    @property
    def things(self) -> list[str]:
        return [stop.thing for stop in self.stops]

    def stop(self, thing: str) -> Stop:
        return self.stops[self.things.index(thing)]


# The knots that each kind of track winds through, before they are wobbled.
# fmt: off
ROWS: list[Point] = [
    (42, 436), (130, 436), (220, 436), (298, 426), (316, 378), (282, 326), (180, 322), (80, 318), (44, 266),
    (78, 212), (180, 208), (280, 206), (316, 152), (276, 98), (190, 76), (115, 88), (50, 112),
]
COLUMNS: list[Point] = [
    (46, 436), (60, 350), (44, 260), (54, 180), (62, 104), (118, 62), (176, 96), (186, 175), (166, 265),
    (172, 355), (194, 422), (250, 438), (304, 406), (310, 330), (292, 255), (312, 180), (300, 108),
]
SPIRAL: list[Point] = [
    (42, 438), (140, 434), (240, 438), (306, 400), (316, 300), (314, 195), (286, 108), (200, 58), (105, 62),
    (50, 130), (44, 225), (68, 315), (140, 348), (214, 326), (232, 245), (206, 168), (140, 166), (134, 245),
]
# fmt: on
LAYOUTS = (ROWS, COLUMNS, SPIRAL)


def generate_track(seed: int, things: Sequence[str]) -> Track:
    """A track with `things` in a shuffled order. The seed picks the layout, its mirror image and the wobble."""
    chance = Random(seed)
    layout = LAYOUTS[seed % len(LAYOUTS)]
    if seed // len(LAYOUTS) % 2:
        layout = [(WIDTH - x, y) for x, y in layout]
    for _ in range(TRIES):
        line = _smooth([(x + between(chance, -10, 10), y + between(chance, -16, 16)) for x, y in layout])
        track = Track(line, _space(chance, line, shuffled(chance, things)))
        if _has_room(track):
            return track
    raise ValueError(f"{len(things)} objects don't fit on a track.")


def _smooth(knots: list[Point]) -> tuple[Point, ...]:
    """A Catmull-Rom curve through the knots."""
    padded = [knots[0], *knots, knots[-1]]
    line = []
    for first in range(len(knots) - 1):
        for step in range(POINTS_PER_BEND):
            t = step / POINTS_PER_BEND
            weights = (-(t**3) + 2 * t**2 - t, 3 * t**3 - 5 * t**2 + 2, -3 * t**3 + 4 * t**2 + t, t**3 - t**2)
            near = list(zip(weights, padded[first : first + 4], strict=True))
            line.append((sum(w * x for w, (x, _) in near) / 2, sum(w * y for w, (_, y) in near) / 2))
    return tuple((round(x, 1), round(y, 1)) for x, y in [*line, knots[-1]])


def _space(chance: Random, line: Sequence[Point], things: list[str]) -> tuple[Stop, ...]:
    along = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(line))]
    gaps = shuffled(chance, [1 + (LONGEST_GAP - 1) * (i / (len(things) - 1)) ** 1.6 for i in range(len(things))])
    stops = []
    for thing, reached in zip(things, accumulate(gaps), strict=True):
        distance = along[-1] * reached / sum(gaps)
        after = min(bisect_left(along, distance), len(line) - 1)
        share = (distance - along[after - 1]) / (along[after] - along[after - 1])
        (x0, y0), (x1, y1) = line[after - 1], line[after]
        at = (round(x0 + share * (x1 - x0), 1), round(y0 + share * (y1 - y0), 1))
        stops.append(Stop(thing, at, round(distance, 1)))
    return tuple(stops)


def _has_room(track: Track) -> bool:
    """Whether the start, the objects and the corner number keep clear of each other and of the board's edge."""
    discs = [track.line[0], *(stop.at for stop in track.stops)]
    margin = STOP_RADIUS + 6
    return (
        all(margin <= x <= WIDTH - margin and margin <= y <= HEIGHT - margin for x, y in [*discs, *track.line])
        and all(math.dist(a, b) >= LEAST_APART for a, b in combinations(discs, 2))
        and all(math.dist(point, CORNER) >= LEAST_APART for point in track.line)
    )
