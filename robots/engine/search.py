"""Finds the best of many changes to a program.

Exact odds for every change would take too long, and most changes are plainly bad. So all of them first play the same
few thousand games as the unchanged program, which puts a generous ceiling on each one's gain. Exact odds are then
worked out from the highest ceiling down, for every change that could still be among the best.
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean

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


class Search:
    """Changes to one program, scored against a fixed list of opponents. Deadlines are on `time.monotonic`."""

    def __init__(self, program: Program, opponents: Sequence[Program]) -> None:
        self._behaviour = duel_behaviour(program)
        self._opponents = [duel_behaviour(opponent) for opponent in opponents]
        self._ceilings: list[tuple[float, Change, Behaviour]] = []
        self.odds = list(self._odds_of(self._behaviour))
        self.score = fmean(odds.score() for odds in self.odds)
        self.tried = 0
        self.complete = True
        """False once a deadline has cut something short."""

    def try_out(
        self, changes: Iterable[Change], deadline: float = math.inf, progress: Callable[[int], None] | None = None
    ) -> None:
        """Plays the trial games. `progress` is told how many changes have been tried."""
        unchanged, seen, waiting = self._trial([self._behaviour]), {self._behaviour.digest}, iter(changes)
        while group := list(islice(waiting, _CHANGES_AT_ONCE)):
            if self._is_past(deadline):
                return
            novel = []
            for change in group:
                if (behaviour := duel_behaviour(change.program)).digest not in seen:
                    seen.add(behaviour.digest)
                    novel.append((change, behaviour))
            if novel:
                gains = self._trial([behaviour for _, behaviour in novel]) - unchanged
                games = gains.shape[1]
                ceilings = gains.mean(axis=1) + STANDARD_ERRORS * gains.std(axis=1) / games**0.5 + UNSEEN_GAMES / games
                self._ceilings += [(ceiling, *pair) for ceiling, pair in zip(ceilings.tolist(), novel, strict=True)]
            self.tried += len(group)
            if progress:
                progress(self.tried)

    def best(
        self, count: int, deadline: float = math.inf, progress: Callable[[float], None] | None = None
    ) -> list[Improvement]:
        """The best change at each place, for the best `count` places. `progress` is told the share that is done."""
        ranked = sorted(self._ceilings, key=lambda entry: -entry[0])
        by_place: dict[int, Improvement] = {}
        leaders: list[Improvement] = []
        for done, (ceiling, change, behaviour) in enumerate(ranked):
            if ceiling <= (bar := leaders[-1].gain if len(leaders) == count else SMALLEST_GAIN):
                break
            if progress:
                progress(done / sum(other > bar for other, _, _ in ranked))
            if change.place in by_place and ceiling <= (bar := max(bar, by_place[change.place].gain)):
                continue
            odds = []
            for result in self._odds_of(behaviour):
                if self._is_past(deadline):
                    return leaders
                odds.append(result)
            gain = fmean(result.score() for result in odds) - self.score
            exact = all(result.exact for result in (*odds, *self.odds))
            if gain > bar and (exact or gain > SMALLEST_ESTIMATED_GAIN):
                by_place[change.place] = Improvement(change, gain, exact)
                leaders = sorted(by_place.values(), key=lambda found: (-found.gain, found.change.place))[:count]
        return leaders

    def _is_past(self, deadline: float) -> bool:
        past = time.monotonic() > deadline
        self.complete &= not past
        return past

    def _odds_of(self, behaviour: Behaviour) -> Iterator[Odds]:
        return (behaviour_odds(behaviour, opponent, budget=MAX_TRANSITIONS) for opponent in self._opponents)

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
