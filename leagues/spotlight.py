"""Whom a class's projector names: the top and the climbers, and never the last."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from leagues.models import Standing

MOST_AT_THE_TOP = 10
MOST_CLIMBERS = 4
MOST_FACES = 40


class Ranked(Protocol):
    @property
    def rank(self) -> int: ...

    @property
    def is_house(self) -> bool: ...


Row = TypeVar("Row", bound=Ranked)


@dataclass(frozen=True)
class Spotlight:
    top: list[Standing]
    climbers: list[Standing]
    """From below the top. They are shown with the places that they have won, and no rank."""
    faces: list[Standing]
    """The newest bots, wherever they stand, so that every child can find theirs."""
    bots: int


def spotlight_on(table: Sequence[Standing]) -> Spotlight:
    top, players = top_of(table), [row for row in table if not row.is_house]
    climbers = [row for row in _ahead_of_the_last(table)[len(top) :] if row.movement > 0 and not row.is_house]
    climbers.sort(key=lambda row: -row.movement)
    faces = sorted(players, key=lambda row: row.entry.entered_at)[-MOST_FACES:]
    return Spotlight(top, climbers[:MOST_CLIMBERS], faces, len(players))


def top_of(table: Sequence[Row]) -> list[Row]:
    """Down to the middle of the players' bots at most, so that to be left out is nothing special."""
    ranks = [row.rank for row in table if not row.is_house]
    if not ranks:
        return list(table)
    middle = ranks[max(len(ranks) // 2 - 1, 0)]
    return [row for row in _ahead_of_the_last(table) if row.rank <= middle][:MOST_AT_THE_TOP]


def _ahead_of_the_last(table: Sequence[Row]) -> list[Row]:
    """A house bot further down doesn't save the last player from being last, unless no player is ahead of them."""
    ranks = {row.rank for row in table if not row.is_house}
    last = max(ranks if len(ranks) > 1 else (row.rank for row in table), default=1)
    return [row for row in table if row.rank < last or row.rank == 1]
