"""Reading whom a summit's rows have met, and how they did."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from leagues.ladder.pairings import duels_between
from leagues.models import Climb, Entry, Standing, Summit
from leagues.summit.duels import known_guards
from robots.engine import GUARDS, Odds, Weight
from tablebots.kit.given_names import built_in_name


@dataclass(frozen=True)
class Guard:
    name: str
    contender: int

    @property
    def look(self) -> str:
        return self.name


@dataclass(frozen=True)
class Leader:
    """One that has left is still met until the next set of leaders is ready, but is not named."""

    seat: Weight
    contender: int
    climb: Climb | None

    @property
    def entry(self) -> Entry | None:
        return self.climb.entry if self.climb else None

    @property
    def name(self) -> str | None:
        return self.entry.name if self.entry else None

    @property
    def look(self) -> str:
        return self.entry.look if self.entry else ""

    @property
    def trial(self) -> float | None:
        return self.climb.trial.score if self.climb else None


class Meeting(NamedTuple):
    opponent: Guard | Leader
    odds: Odds | None

    @property
    def beaten(self) -> bool:
        """Whether the row's bot wins more often than it loses."""
        return self.odds is not None and self.odds.wins[0] > self.odds.wins[1]


class Meetings(NamedTuple):
    standing: Standing
    guards: list[Meeting]
    leaders: list[Meeting]


def leaders_of(summit: Summit) -> list[Leader]:
    """The best claim first."""
    seats = summit.seats.defer("program_json").select_related("climb__entry__bot", "climb__entry__membership__user")
    return [
        Leader(Weight(seat.weight), seat.contender_id, seat.climb if seat.climb and seat.climb.entry else None)
        for seat in seats
    ]


def meetings(rows: Sequence[Standing], leaders: Sequence[Leader]) -> list[Meetings]:
    """Each row against the guards, and against the leaders of the summit that it was read from."""
    known = known_guards()
    guards = [Guard(built_in_name(name), known[name]) for name in GUARDS if name in known]
    opponents = [guard.contender for guard in guards] + [leader.contender for leader in leaders]
    duels = duels_between([row.contender_id for row in rows], opponents)

    def met(row: Standing, opponent: Guard | Leader) -> Meeting:
        duel = duels.get((row.contender_id, opponent.contender))
        return Meeting(opponent, duel.odds if duel else None)

    return [Meetings(row, [met(row, one) for one in guards], [met(row, one) for one in leaders]) for row in rows]
