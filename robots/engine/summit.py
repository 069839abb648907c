"""Summit scoring: a trial against the guards, seats for the leaders, and a score against both.

The site and `tablebots rank --scoring summit` both use this, so they agree to the last digit.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Generic

from robots.engine.behaviour import Behaviour, duel_behaviour
from robots.engine.guards import GUARDS
from robots.engine.house import BOSSES, HOUSE_BOTS
from robots.engine.program import Program
from robots.engine.round_robin import work_out
from robots.engine.scoring import DRAWS_PER_WIN, UNIT, Key, Odds, Tally
from robots.engine.weights import Weight

SEATS_PER_WEIGHT = 4
SEAT_POINTS = DRAWS_PER_WIN * UNIT * len(GUARDS) // 2
"""The `Tally.points` of a trial of one half, which is the least that a leader has."""


@dataclass(frozen=True)
class Candidate(Generic[Key]):
    """What the rule for seats needs to know of an entry."""

    key: Key
    player: Hashable
    trial_points: int
    cards: int
    digest: str
    behaviour: str
    """Its `behaviour_digest`."""

    @property
    def claim(self) -> tuple[int, int, str]:
        """The lowest is offered a seat first. Of equals, the earlier entry is."""
        return -self.trial_points, self.cards, self.digest


def behaviour_digest(program: Program) -> str:
    """The same for programs that have the same duel table, whatever their cards."""
    return duel_behaviour(program).digest.hex()


def built_in_twin(program: Program) -> str | None:
    """The name of the guard, house bot or boss that the program behaves just like."""
    return built_in_behaviours().get(behaviour_digest(program))


@cache
def built_in_behaviours() -> dict[str, str]:
    """Each built-in bot's name, by its `behaviour_digest`."""
    return {behaviour_digest(program): name for name, program in (GUARDS | HOUSE_BOTS | BOSSES).items()}


class Seating(Generic[Key]):
    """Fills the seats. Candidates must be offered in the order of their `claim`."""

    def __init__(self) -> None:
        self.seats: list[tuple[Candidate[Key], Weight]] = []
        """Each leader, with the weight of its seat."""

    def free_seat(self, weight: Weight) -> Weight | None:
        """The lightest free seat that a bot of this weight may take."""
        taken = [seat for _, seat in self.seats]
        return next((seat for seat in weight.and_heavier if taken.count(seat) < SEATS_PER_WEIGHT), None)

    def offer(self, candidate: Candidate[Key]) -> bool:
        """Seats the candidate if the rule allows it, and says whether it did."""
        seat = self.free_seat(Weight.of(candidate.cards))
        if seat is None or candidate.trial_points < SEAT_POINTS or candidate.behaviour in built_in_behaviours():
            return False
        if any(held.player == candidate.player or held.behaviour == candidate.behaviour for held, _ in self.seats):
            return False
        self.seats.append((candidate, seat))
        return True


def seat_leaders(candidates: Iterable[Candidate[Key]]) -> dict[Key, Weight]:
    """The weight of each leader's seat, best claim first, from the entries in the order that they were entered."""
    seating = Seating[Key]()
    for candidate in sorted(candidates, key=lambda candidate: candidate.claim):
        seating.offer(candidate)
    return {leader.key: seat for leader, seat in seating.seats}


@dataclass(frozen=True)
class Summit:
    """Every list is by program."""

    trials: list[Tally]
    """Against the guards."""
    tallies: list[Tally]
    """Against the guards and the leaders. `standings` ranks these."""
    exact: list[bool]
    seats: dict[int, Weight]
    """The weight of each leader's seat, by its index."""


def tally_summit(
    programs: Sequence[Program],
    *,
    players: Sequence[Hashable] | None = None,
    jobs: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> Summit:
    """The tallies that a summit ladder of these programs has. Without `players`, each is a player of its own.

    `progress(done, total)` counts the duels worked out. Until the leaders are known, it supposes that all seats fill.
    """
    behaviours = [duel_behaviour(program) for program in programs]
    distinct = list({behaviour.digest: behaviour for behaviour in behaviours}.values())

    def meet(opponents: Sequence[Behaviour], *, before: int, after: int) -> list[list[Odds]]:
        """Each program's odds against the opponents. `before` and `after` count the opponents of the other round."""
        pairs = [(a, len(distinct) + b) for a in range(len(distinct)) for b in range(len(opponents))]
        found: dict[bytes, list[Odds]] = {behaviour.digest: [] for behaviour in distinct}
        for done, ((a, _), odds) in enumerate(zip(pairs, work_out([*distinct, *opponents], pairs, jobs), strict=True)):
            found[distinct[a].digest].append(odds)
            if progress:
                progress(before * len(distinct) + done + 1, (before + len(opponents) + after) * len(distinct))
        return [found[behaviour.digest] for behaviour in behaviours]

    guards = meet([duel_behaviour(guard) for guard in GUARDS.values()], before=0, after=len(Weight) * SEATS_PER_WEIGHT)
    trials = [_tally(duels) for duels in guards]
    seats = seat_leaders(
        Candidate(index, player, trial.points, program.size, program.digest, behaviour_digest(program))
        for index, (program, trial, player) in enumerate(
            zip(programs, trials, range(len(programs)) if players is None else players, strict=True)
        )
    )
    leaders = meet([behaviours[index] for index in seats], before=len(GUARDS), after=0)
    duels = [first + second for first, second in zip(guards, leaders, strict=True)]
    return Summit(trials, [_tally(own) for own in duels], [all(odds.exact for odds in own) for own in duels], seats)


def trial(program: Program) -> float:
    """The mean of `win + draw / 3` against the guards."""
    pairs = [(0, index) for index in range(1, len(GUARDS) + 1)]
    behaviours = [duel_behaviour(each) for each in (program, *GUARDS.values())]
    return float(_tally(work_out(behaviours, pairs, 1)).merit[0])


def _tally(duels: Iterable[Odds]) -> Tally:
    return sum((odds.tally() for odds in duels), Tally())
