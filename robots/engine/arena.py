"""The board, a robot on it, and what the robot senses."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

SIDE = 5
HEADINGS = "NESW"
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""One square towards each heading: x runs east and y south."""
FULL_LIFE = 5
TURN_LIMIT = 100
SHOT_RANGE = 3
MIN_ROBOTS, MAX_ROBOTS = 2, 6
STEP_TURNS = (0, 1, 3, 2)
"""For the four step cards, by code: how many right turns lie between the heading and the step."""


class Placement(NamedTuple):
    x: int
    y: int
    heading: str


@dataclass(frozen=True)
class Senses:
    """All that a program can ask about, but for its memory. `enemy` is 0 when no robot is seen."""

    life: int
    enemy: int
    edge: int
    threatened: bool
    face_to_face: bool


def turned(heading: str, right_turns: int) -> str:
    return HEADINGS[(HEADINGS.index(heading) + right_turns) % 4]


def ahead(x: int, y: int, heading: str, distance: int = 1) -> tuple[int, int]:
    dx, dy = STEPS[HEADINGS.index(heading)]
    return x + distance * dx, y + distance * dy


def on_board(x: int, y: int) -> bool:
    return 0 <= x < SIDE and 0 <= y < SIDE


def edge_distance(at: Placement) -> int:
    return 1 + (at.y, SIDE - 1 - at.x, SIDE - 1 - at.y, at.x)[HEADINGS.index(at.heading)]


def sight(seat: int, board: dict[int, Placement]) -> tuple[int | None, int]:
    """The seat of the nearest robot straight ahead, and its distance; or (None, 0)."""
    seats = {(at.x, at.y): other for other, at in board.items()}
    for distance in range(1, SIDE):
        if (seen := seats.get(ahead(*board[seat], distance))) is not None:
            return seen, distance
    return None, 0


def sense(board: dict[int, Placement], lives: list[int]) -> dict[int, Senses]:
    """What each robot on the board senses, by seat."""
    sights = {seat: sight(seat, board) for seat in board}
    threatened = {seen for seen, distance in sights.values() if distance <= SHOT_RANGE}
    return {
        seat: Senses(
            life=lives[seat],
            enemy=distance,
            edge=edge_distance(board[seat]),
            threatened=seat in threatened,
            face_to_face=seen is not None and sights[seen][0] == seat,
        )
        for seat, (seen, distance) in sights.items()
    }


def check_count(count: int) -> None:
    if not MIN_ROBOTS <= count <= MAX_ROBOTS:
        raise ValueError(f"A game needs {MIN_ROBOTS} to {MAX_ROBOTS} robots, not {count}.")


def read_start(start: Iterable[Any], count: int) -> tuple[Placement, ...]:
    """Checks a start given as (x, y, heading) triples, or as objects with those keys."""
    placements = []
    for given in start:
        match given:
            case (x, y, heading) | {"x": x, "y": y, "heading": heading} if (
                x in range(SIDE) and y in range(SIDE) and heading in tuple(HEADINGS)
            ):
                placements.append(Placement(int(x), int(y), str(heading)))
            case _:
                raise ValueError(f"A robot starts at x and y from 0 to {SIDE - 1}, heading N, E, S or W.")
    if len(placements) != count:
        raise ValueError(f"There are {count} robots but {len(placements)} places to start.")
    if len({(at.x, at.y) for at in placements}) != count:
        raise ValueError("Two robots cannot start on the same square.")
    return tuple(placements)
