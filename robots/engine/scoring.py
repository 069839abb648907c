"""How a ladder is scored. The site and `tablebots rank` both use this, so they agree to the last digit.

Chances are whole numbers of `1 / UNIT`, so a tally can be added to and taken from in any order without drift.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Generic, TypeVar

UNIT = 10**12
DRAWS_PER_WIN = 3

Key = TypeVar("Key", bound=Hashable)


class Scoring(StrEnum):
    """Whom an entry's score is the mean against."""

    EVERYONE = "everyone"  # Every other entry.
    SUMMIT = "summit"  # The guards and the leaders.


@dataclass(frozen=True)
class Tally:
    """One entry's chances of a win and of a draw, in units, summed over `opponents` pairings."""

    wins: int = 0
    draws: int = 0
    opponents: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.draws + other.draws, self.opponents + other.opponents)

    def __sub__(self, other: "Tally") -> "Tally":
        return Tally(self.wins - other.wins, self.draws - other.draws, self.opponents - other.opponents)

    def __mul__(self, times: int) -> "Tally":
        return Tally(self.wins * times, self.draws * times, self.opponents * times)

    @property
    def points(self) -> int:
        """In draws. Among tallies over as many opponents, it sorts as the score does."""
        return DRAWS_PER_WIN * self.wins + self.draws

    @property
    def score(self) -> float | None:
        """The mean of `win + draw / 3`. None without an opponent."""
        return float(self.merit[0]) if self.opponents else None

    @property
    def mean_win(self) -> float | None:
        return float(self.merit[1]) if self.opponents else None

    @property
    def merit(self) -> tuple[Fraction, Fraction]:
        """What entries are ranked by, without rounding: score, then mean win. Lowest without an opponent."""
        if not self.opponents:
            return Fraction(-1), Fraction(-1)
        total = UNIT * self.opponents
        return Fraction(self.points, DRAWS_PER_WIN * total), Fraction(self.wins, total)


@dataclass(frozen=True)
class Odds:
    """The chances of a duel or a melee: a win for each seat, or a draw. An estimate if not `exact`."""

    wins: tuple[float, ...]
    draw: float
    exact: bool

    @property
    def units(self) -> tuple[int, ...]:
        """Each seat's win and then the draw, as whole numbers that add up to `UNIT`."""
        wins = [round(win * UNIT) for win in self.wins]
        if sum(wins) > UNIT:  # Rounded up from halves. Rounding all down keeps the seats alike.
            wins = [int(win * UNIT) for win in self.wins]
        return *wins, UNIT - sum(wins)

    def tally(self, seat: int = 0) -> Tally:
        units = self.units
        return Tally(units[seat], units[-1], 1)

    def score(self, seat: int = 0) -> float:
        return self.wins[seat] + self.draw / DRAWS_PER_WIN

    def swapped(self) -> "Odds":
        return Odds(self.wins[::-1], self.draw, self.exact)

    def to_json(self) -> dict[str, object]:
        return {"wins": list(self.wins), "draw": self.draw, "exact": self.exact}


@dataclass(frozen=True)
class Standing(Generic[Key]):
    key: Key
    rank: int
    score: float | None
    tally: Tally


def standings(tallies: Mapping[Key, Tally]) -> list[Standing[Key]]:
    """Best first. Equals share a rank (1, 2, 2, 4) and stay in the order given."""
    merits = {key: tally.merit for key, tally in tallies.items()}
    rows: list[Standing[Key]] = []
    for place, key in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1):
        rank = rows[-1].rank if rows and merits[rows[-1].key] == merits[key] else place
        rows.append(Standing(key, rank, tallies[key].score, tallies[key]))
    return rows
