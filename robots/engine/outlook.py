"""How the games of some programs go: who wins, how long they last, and which start squares win."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from robots.engine.arena import HEADINGS, SIDE
from robots.engine.behaviour import Floats
from robots.engine.geometry import poses
from robots.engine.scoring import Odds

SquareMap = tuple[tuple[float | None, ...], ...]
"""By y, then x: the chance of a win from that square. None where no sampled game started."""


@dataclass(frozen=True)
class Forecast:
    odds: Odds
    lengths: tuple[float, ...]
    """The chance that a game lasts 1, 2, … 100 turns."""
    out_of_time: float
    """The chance that several robots are left after turn 100. It is part of the draw and of the last length."""
    squares: tuple[SquareMap, ...]
    """By seat, over all four headings."""
    squares_facing_north: tuple[SquareMap, ...]
    """By seat. Turn the map for the other headings."""
    games: int | None
    """How many games were sampled for this; None if it is all exact."""

    @property
    def mean_turns(self) -> float:
        return sum(turns * chance for turns, chance in enumerate(self.lengths, 1))

    @property
    def margin(self) -> float:
        """How far off a chance in `odds` may be: see `margin_of`."""
        return 0.0 if self.odds.exact or not self.games else margin_of(self.games)

    def to_json(self) -> dict[str, Any]:
        return self.odds.to_json() | {
            "games": self.games,
            "margin": self.margin,
            "lengths": list(self.lengths),
            "mean_turns": self.mean_turns,
            "out_of_time": self.out_of_time,
            "squares": [[list(row) for row in seat] for seat in self.squares],
            "squares_facing_north": [[list(row) for row in seat] for seat in self.squares_facing_north],
        }


def margin_of(games: int) -> float:
    """Half the width of a 95% interval that holds for any chance estimated from so many games."""
    return 1.96 * math.sqrt(0.25 / games)


def square_maps(wins: Floats, games: Floats) -> tuple[tuple[SquareMap, ...], tuple[SquareMap, ...]]:
    """`squares` and `squares_facing_north`, from the wins and the games by (seat, start pose)."""
    counts = np.array([wins, games])
    pooled = np.zeros(counts.shape)
    for _ in HEADINGS:  # A game counts for all four ways of turning the board.
        counts = counts[..., poses().turned_right]
        pooled += counts
    pooled = pooled.reshape(2, -1, SIDE, SIDE, len(HEADINGS))
    return _ratios(pooled.sum(axis=-1)), _ratios(pooled[..., 0])


def _ratios(counts: Floats) -> tuple[SquareMap, ...]:
    return tuple(
        tuple(tuple(min(1.0, won / played) if played else None for won, played in row) for row in seat)
        for seat in np.moveaxis(counts, 0, -1).tolist()
    )
