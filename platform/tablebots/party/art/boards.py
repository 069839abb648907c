"""A board's front and back, in board units."""

import math

from robots.party import Board
from robots.party.tracks import CORNER, HEIGHT, STOP_RADIUS, WIDTH, Point
from tablebots.party import words
from tablebots.party.art.pen import SIDE
from tablebots.party.art.things import SPEEDS, THINGS
from vision.deck.icons import robot
from vision.deck.lettering import Room, fitted, lettering
from vision.deck.shapes import (
    INK,
    LEAF_TINT,
    PAPER,
    SKY_TINT,
    SUNSHINE,
    SUNSHINE_TINT,
    VIOLET_TINT,
    WHITE,
    Drawing,
    Shape,
    box,
    disc,
    path,
    place,
)

TINTS = {1: LEAF_TINT, 2: SKY_TINT, 3: VIOLET_TINT}
ROAD, EDGE = 20, 2.5
THING_SCALE = 1.6 * STOP_RADIUS / SIDE


def ground(board: Board) -> Drawing:
    """The front without its objects and robot, which a page adds as buttons and as a piece that moves."""
    track = board.track
    road = "M" + "L".join(f"{x} {y}" for x, y in track.line)
    return (
        box(0, 0, WIDTH, HEIGHT, 18, TINTS[board.number], None),
        path(road, None, INK, ROAD + 2 * EDGE),
        path(road, None, SUNSHINE_TINT, ROAD),
        *_arrows(board),
        disc(*track.line[0], STOP_RADIUS - 3, SUNSHINE, INK, EDGE),
        *_number(board.number, *CORNER),
    )


def front(board: Board) -> Drawing:
    shapes = [*ground(board), *place(robot(), board.track.line[0][0], board.track.line[0][1] + 3, 2.8)]
    for stop in board.track.stops:
        shapes += [disc(*stop.at, STOP_RADIUS, WHITE, INK, EDGE), *place(THINGS[stop.thing], *stop.at, THING_SCALE)]
    return tuple(shapes)


def back(board: Board) -> Drawing:
    """In pale colours on paper, so that it doesn't show through the front. Its words are in the active language."""
    shapes: list[Shape] = []
    for number, task in board.back.items():
        y = 90 + 150 * (number - 1)
        shapes += [
            box(16, y - 66, WIDTH - 32, 132, 18, PAPER, TINTS[number], 5),
            *_number(number, 56, y),
            *place(THINGS[task.target], 160, y - 12, 3.4),
            *_name(str(words.THINGS[task.target]), 160, y, 68),
            *place(SPEEDS[task.speed], 280, y - 12, 2.8),
            *_name(str(words.SPEEDS[task.speed]), 280, y, 44),
        ]
    return tuple(shapes)


def _name(name: str, x: float, y: float, reach: float) -> Drawing:
    """Below a picture, in the panel whose middle is at height y."""
    return fitted(name, Room(x - reach, y + 32, x + reach, y + 60), x, y + 46, 11)


def _number(number: int, x: float, y: float) -> Drawing:
    return disc(x, y, 21, INK, None), lettering(str(number), x, y, 19, WHITE)


def _arrows(board: Board) -> Drawing:
    """Small chevrons show the way. They are spaced by the curve's points, not evenly, so they are no ruler."""
    line = board.track.line
    chevron = (path("M-2.5 -4.5L2.5 0L-2.5 4.5", None, INK, 2),)
    return tuple(
        shape
        for index in range(5, len(line) - 1, 5)
        if all(math.dist(line[index], stop.at) > STOP_RADIUS + 6 for stop in board.track.stops)
        for shape in place(chevron, *line[index], turn=_heading(line[index - 1], line[index + 1]))
    )


def _heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
