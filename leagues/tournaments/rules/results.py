"""What every format reads and writes: the draw of a round, the results so far, and a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Lineup = tuple[int, ...]
"""The entrants of one match, by seat. One alone has a bye."""

Draw = dict[int, Lineup]
"""A round's matches by their slot, from 1."""


@dataclass(frozen=True, order=True)
class Result:
    round: int
    slot: int
    lineup: Lineup
    wins: tuple[int, ...]
    """Games won, by seat."""
    places: tuple[int, ...]
    """By seat, from 1. A drawn match is (1, 1)."""

    @property
    def is_bye(self) -> bool:
        return len(self.lineup) == 1

    @property
    def order(self) -> list[int]:
        """The entrants, best first."""
        return [entrant for _place, entrant in sorted(zip(self.places, self.lineup, strict=True))]


@dataclass(frozen=True)
class Progress:
    """All that a draw depends on."""

    size: int
    rounds: int
    results: list[Result] = field(default_factory=list)
    gone: frozenset[int] = frozenset()
    """Entrants whose players have been deleted."""

    @property
    def active(self) -> list[int]:
        return [entrant for entrant in range(1, self.size + 1) if entrant not in self.gone]

    def results_of(self, number: int) -> list[Result]:
        return sorted(result for result in self.results if result.round == number)

    def without_gone(self, lineups: list[Lineup]) -> Draw:
        """Each match keeps its slot. Whoever is left without an opponent has a bye."""
        kept = (tuple(entrant for entrant in lineup if entrant not in self.gone) for lineup in lineups)
        return {slot: lineup for slot, lineup in enumerate(kept, 1) if lineup}


def ranks_by(merits: Mapping[int, tuple[int, ...]]) -> dict[int, int]:
    """Each entrant's rank, highest merit first. Equals share a rank (1, 2, 2, 4), and stand in seeding order."""
    first_with: dict[tuple[int, ...], int] = {}
    order = sorted(sorted(merits), key=merits.__getitem__, reverse=True)
    return {entrant: first_with.setdefault(merits[entrant], place) for place, entrant in enumerate(order, 1)}


def ranks_by_stage(size: int, results: list[Result]) -> dict[int, int]:
    """For formats that send entrants home: the later the last round the better, and then the place in that match."""
    merits: dict[int, tuple[int, ...]] = dict.fromkeys(range(1, size + 1), (0, 0))
    for result in sorted(results):
        for entrant, place in zip(result.lineup, result.places, strict=True):
            merits[entrant] = (result.round, -place)
    return ranks_by(merits)
