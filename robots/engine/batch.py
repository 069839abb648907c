"""What batches of duels and of melees share: the draws of `luck` for many games at once, and the results."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from robots.engine import luck
from robots.engine.arena import TURN_LIMIT
from robots.engine.behaviour import Behaviour, Ints
from robots.engine.geometry import SQUARES

Streams = NDArray[np.uint64]

ALL_OUT, OUT_OF_TIME = -1, -2


@dataclass(frozen=True, eq=False)
class Batch:
    """Games that were played together."""

    start: Ints  # (seats, games) poses
    result: Ints  # (games,) the winning seat, ALL_OUT or OUT_OF_TIME
    turns: Ints  # (games,)

    @classmethod
    def starting(cls, streams: Streams, seats: int) -> "Batch":
        games = len(streams)
        return cls(start_poses(streams, seats), np.full(games, OUT_OF_TIME), np.full(games, TURN_LIMIT))

    def finish(self, games: Ints, lives: Ints, turn: int) -> None:
        """Records games with at most one robot left. `lives` has shape (seats, those games)."""
        self.result[games] = np.arange(1, len(lives) + 1) @ (lives > 0) - 1
        self.turns[games] = turn


def streams_of(first_seed: int, games: int) -> Streams:
    """The streams of the games with seeds `first_seed`, `first_seed + 1`, and so on."""
    return _mix(np.arange(games, dtype=np.uint64) + np.uint64(int(first_seed) & luck.MASK))


def draws(streams: Streams, turn: int, seat: int) -> Streams:
    return _mix(streams + np.uint64(luck.position(turn, seat) * luck.GAMMA & luck.MASK))


def start_poses(streams: Streams, count: int) -> Ints:
    """As `luck.random_start`. Shape (seats, games)."""
    squares, headings = np.empty((2, count, len(streams)), np.int64)
    for seat in range(count):
        bits = draws(streams, 0, seat)
        squares[seat], headings[seat] = (bits >> 32) * (SQUARES - seat) >> 32, bits & 3
    # Each number counts only the squares that the earlier seats left free.
    for seat in reversed(range(count - 1)):
        squares[seat + 1 :] += squares[seat + 1 :] >= squares[seat]
    return np.asarray(squares * 4 + headings)


class Chooser:
    """Picks one outcome of a behaviour's choice in each game."""

    def __init__(self, behaviour: Behaviour, seat: int) -> None:
        self._behaviour, self._seat = behaviour, seat
        self._has_coins = np.diff(behaviour.first) > 1
        # The chances of each choice add up to 1, so choice c owns the stretch from c to c + 1, here in 2**-32.
        self._ends = (behaviour.chance * 2**32).astype(np.int64).cumsum()

    def outcomes(self, choice: Ints, streams: Streams, turn: int) -> Ints:
        if self._behaviour.coin_free:
            return choice
        outcome = self._behaviour.first.take(choice)
        flips = np.flatnonzero(self._has_coins.take(choice))
        bits = (draws(streams.take(flips), turn, self._seat) >> 32).astype(np.int64)
        outcome[flips] = self._ends.searchsorted(choice.take(flips) << 32 | bits, side="right")
        return outcome


def _mix(values: Streams) -> Streams:
    values = (values ^ values >> 30) * np.uint64(luck.MULTIPLIERS[0])
    values = (values ^ values >> 27) * np.uint64(luck.MULTIPLIERS[1])
    values ^= values >> 31
    return values
