"""A game is its rounds. Everything else is worked out from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from robots.party import messages
from robots.party.rules import Mode, Round, RuleError, Setup, Verdict, verdict_for


@dataclass(frozen=True)
class Outcome:
    """How a finished game ended: a verdict for a team, or the winning seats in versus."""

    verdict: Verdict | None = None
    winners: tuple[int, ...] = ()


def outcome_of(setup: Setup, totals: Sequence[int]) -> Outcome:
    """Judge final totals: one for a team, and one for each seat in versus."""
    if setup.mode is Mode.TEAM and len(totals) != 1:
        raise RuleError(messages.ONE_TOTAL())
    if setup.mode is Mode.VERSUS and len(totals) != len(setup.players):
        raise RuleError(messages.TOTALS_MISSING())
    if not all(0 <= total <= setup.most_chips for total in totals):
        raise RuleError(messages.BAD_TOTAL(most=setup.most_chips))
    if setup.mode is Mode.TEAM:
        return Outcome(verdict=verdict_for(totals[0]))
    return Outcome(winners=tuple(seat for seat, total in enumerate(totals) if total == max(totals)))


@dataclass(frozen=True)
class Game:
    setup: Setup
    rounds: Mapping[int, Round] = field(default_factory=dict)

    @property
    def next_round(self) -> int | None:
        """The first round that has no score: an undone one comes before any new one."""
        return next((number for number in range(1, self.setup.rounds + 1) if number not in self.rounds), None)

    @property
    def totals(self) -> tuple[int, ...]:
        nothing = (0,) * (1 if self.setup.mode is Mode.TEAM else len(self.setup.players))
        earned = (self.setup.chips(number, played) for number, played in self.rounds.items())
        return tuple(sum(column) for column in zip(nothing, *earned, strict=True))

    @property
    def outcome(self) -> Outcome | None:
        return outcome_of(self.setup, self.totals) if self.next_round is None else None

    def check_open(self, number: int) -> None:
        """Refuse a round that is neither the next one nor one to correct."""
        self.setup.check_number(number)
        if number not in self.rounds and number != self.next_round:
            raise RuleError(messages.ROUND_TOO_EARLY(next=self.next_round, round=number))

    def with_round(self, number: int, played: Round) -> "Game":
        """Score the next round, or correct one that has a score."""
        self.check_open(number)
        self.setup.check_round(number, played)
        return replace(self, rounds={**self.rounds, number: played})

    def without_round(self, number: int) -> "Game":
        """Undo a round, so that it is played again. Later rounds keep their scores."""
        self.setup.check_number(number)
        return replace(self, rounds={kept: played for kept, played in self.rounds.items() if kept != number})
