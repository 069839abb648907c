"""Finds the best of many changes to a program.

Exact odds for every change would take too long, and most changes are plainly bad. So all of them first play the same
few thousand games as the unchanged program, which puts a generous ceiling on each one's gain. Exact odds are then
worked out from the highest ceiling down, for every change that could still be among the best.
"""

import math
import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from robots.engine.batch import streams_of
from robots.engine.batch_duels import play_duels
from robots.engine.behaviour import Behaviour, Floats, duel_behaviour, stack
from robots.engine.changes import Change
from robots.engine.duel import behaviour_odds
from robots.engine.program import Program
from robots.engine.scoring import DRAWS_PER_WIN, Odds

TRIAL_GAMES = 4096
"""Per change, shared among the opponents."""
STANDARD_ERRORS = 4.0
"""How far a ceiling lies above the trial's gain: a true gain passes it about once in 30,000 times."""
UNSEEN_GAMES = 10
"""Added to each ceiling, in games of the trial, for a change that matters too seldom to have shown in it."""
SMALLEST_GAIN = 1e-4
SMALLEST_ESTIMATED_GAIN = 0.01  # About three standard errors of a difference between two sampled scores.
MAX_TRANSITIONS = 1_000_000  # Per duel. Larger ones would leave time for hardly any changes, so they are sampled.

_CHANGES_AT_ONCE = 32


@dataclass(frozen=True)
class Improvement:
    change: Change
    gain: float
    exact: bool
    odds: tuple[Odds, ...] = ()
    """Of the changed program, against each opponent."""


class Search:
    """Changes to one program, scored against a fixed list of opponents.

    All that is worked out goes into `notes`, which JSON can hold. The same search with those notes carries on from
    there. Deadlines are on `clock`, and each call does some new work however early its deadline is.
    """

    def __init__(
        self,
        program: Program,
        opponents: Sequence[Program],
        changes: Sequence[Change],
        notes: dict[str, Any] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._clock = clock
        self._behaviour, self._changes = duel_behaviour(program), changes
        self._opponents = [duel_behaviour(opponent) for opponent in opponents]
        self._notes = {} if notes is None else notes
        # By behaviour, so that changes which act alike count once: the ceiling and the first such change's index.
        self._ceilings: dict[str, tuple[float, int]] = self._notes.setdefault("ceilings", {})
        # By behaviour: both wins, the draw and whether exact, for each opponent so far.
        self._odds: dict[str, list[tuple[float, float, float, bool]]] = self._notes.setdefault("odds", {})
        self.odds = self._odds_of(_key(self._behaviour), program, math.inf)
        self.score = fmean(odds.score() for odds in self.odds)
        self._cut_short = False

    @property
    def tried(self) -> int:
        """How many of the changes have had their trial."""
        return int(self._notes.get("tried", 0))

    @property
    def complete(self) -> bool:
        """After `best`: whether no deadline has kept a better change from being found."""
        return self.tried == len(self._changes) and not self._cut_short

    def try_out(self, deadline: float = math.inf, progress: Callable[[float], None] | None = None) -> None:
        """Plays the trial games. `progress` is told the share that is done."""
        unchanged = None
        while self.tried < len(self._changes) and (unchanged is None or self._clock() < deadline):
            unchanged = self._trial([self._behaviour]) if unchanged is None else unchanged
            group = range(self.tried, min(self.tried + _CHANGES_AT_ONCE, len(self._changes)))
            novel: dict[str, tuple[int, Behaviour]] = {}
            for index in group:
                key = _key(behaviour := duel_behaviour(self._changes[index].program))
                if key not in self._ceilings and key != _key(self._behaviour):
                    novel.setdefault(key, (index, behaviour))
            if novel:
                gains = self._trial([behaviour for _, behaviour in novel.values()]) - unchanged
                games = gains.shape[1]
                ceilings = gains.mean(axis=1) + STANDARD_ERRORS * gains.std(axis=1) / games**0.5 + UNSEEN_GAMES / games
                for (key, (index, _)), ceiling in zip(novel.items(), ceilings.tolist(), strict=True):
                    self._ceilings[key] = ceiling, index
            self._notes["tried"] = group.stop
            if progress:
                progress(self.tried / len(self._changes))

    def best(
        self, count: int, deadline: float = math.inf, progress: Callable[[float], None] | None = None
    ) -> list[Improvement]:
        """The best change at each place, for the best `count` places. `progress` is told the share that is done."""
        ranked = sorted((-ceiling, index, key) for key, (ceiling, index) in self._ceilings.items())
        by_place: dict[int, Improvement] = {}
        leaders: list[Improvement] = []
        self._cut_short, has_worked = False, False
        for done, (_, index, key) in enumerate(ranked):
            ceiling, change = self._ceilings[key][0], self._changes[index]
            if ceiling <= (bar := leaders[-1].gain if len(leaders) == count else SMALLEST_GAIN):
                break
            if progress:
                progress(done / bisect_left(ranked, (-bar,)))
            if change.place in by_place and ceiling <= (bar := max(bar, by_place[change.place].gain)):
                continue
            is_new = len(self._odds.get(key, ())) < len(self._opponents)
            too_late = is_new and has_worked and self._clock() > deadline
            odds = [] if too_late else self._odds_of(key, change.program, deadline)
            has_worked |= is_new
            if len(odds) < len(self._opponents):
                self._cut_short = True
                break
            gain = fmean(result.score() for result in odds) - self.score
            exact = all(result.exact for result in (*odds, *self.odds))
            if gain > bar and (exact or gain > SMALLEST_ESTIMATED_GAIN):
                by_place[change.place] = Improvement(change, gain, exact, tuple(odds))
                leaders = sorted(by_place.values(), key=lambda found: (-found.gain, found.change.place))[:count]
        return leaders

    def _odds_of(self, key: str, program: Program, deadline: float) -> list[Odds]:
        """Against each opponent, as far as time allows."""
        known = self._odds.setdefault(key, [])
        for opponent in self._opponents[len(known) :]:
            odds = behaviour_odds(duel_behaviour(program), opponent, budget=MAX_TRANSITIONS)
            known.append((odds.wins[0], odds.wins[1], odds.draw, odds.exact))
            if self._clock() > deadline:
                break
        return [Odds((win, loss), draw, exact) for win, loss, draw, exact in known]

    def _trial(self, behaviours: Sequence[Behaviour]) -> Floats:
        """The score of each behaviour in each game. All get the same starts and draws, so luck mostly cancels."""
        games = math.ceil(TRIAL_GAMES / len(self._opponents))
        stacked, memories = stack(behaviours)
        scores = []
        for index, opponent in enumerate(self._opponents):
            streams = np.tile(streams_of(index * games, games), len(behaviours))
            result = play_duels(stacked, opponent, streams, first_memories=memories.repeat(games)).result
            scores.append(((result == 0) + (result < 0) / DRAWS_PER_WIN).reshape(-1, games))
        return np.hstack(scores)


def _key(behaviour: Behaviour) -> str:
    return behaviour.digest[:8].hex()
