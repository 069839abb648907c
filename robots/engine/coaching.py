"""The coach: what a program wastes, where its life goes, which games a card loses, and which card to change."""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass
from functools import partial
from statistics import fmean
from typing import Any

from robots.engine import messages
from robots.engine.analysis import LifeLost, life_lost
from robots.engine.cards import RULES_VERSION
from robots.engine.changes import one_card_changes
from robots.engine.house import HOUSE_BOTS
from robots.engine.idle import IdleCard, idle_cards
from robots.engine.mistakes import Mistake, find_mistake
from robots.engine.program import Program
from robots.engine.scoring import Odds
from robots.engine.search import Improvement, Search
from robots.messages import message_json

# How far along the coach is when each stage ends, in hundredths, both of its progress and of its time.
_MATCHUPS, _IDLE_CARDS, _TRIALS, _DONE = 10, 20, 60, 100


@dataclass(frozen=True)
class Matchup:
    name: str
    odds: Odds
    """With the coached program in the first seat."""
    life_lost: LifeLost

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "odds": self.odds.to_json(), "life_lost": asdict(self.life_lost)}


@dataclass(frozen=True)
class Hint:
    """Swapping the card at `place` gives `program`, whose `score` is higher by `gain`."""

    place: int
    before: str
    after: str
    gain: float
    score: float
    exact: bool
    program: Program

    @property
    def message(self) -> str:
        return messages.SWAP(card=self.before, other=self.after)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"program": self.program.to_json()} | message_json(self.message)


@dataclass(frozen=True)
class Advice:
    """Holds nothing of the opponents but their names and how they fare."""

    score: float
    """The mean of `win + draw / 3` over the opponents."""
    matchups: tuple[Matchup, ...]
    idle_cards: tuple[IdleCard, ...]
    hints: tuple[Hint, ...]
    """Best first, one per card at most. Each gain is for that change alone."""
    tried: int
    """How many changes were tried."""
    complete: bool
    """False if time ran out. What is said still holds, but there may be more to say."""
    mistakes: tuple[Mistake, ...] = ()
    """In the order of the hints: a game that each one's card spoils, where one was found."""

    @property
    def exact(self) -> bool:
        return all(matchup.odds.exact for matchup in self.matchups)

    @property
    def life_lost(self) -> LifeLost:
        """The mean over the opponents."""
        return LifeLost(*map(fmean, zip(*(astuple(matchup.life_lost) for matchup in self.matchups), strict=True)))

    def to_json(self) -> dict[str, Any]:
        return {
            "score": self.score,
            "exact": self.exact,
            "complete": self.complete,
            "tried": self.tried,
            "life_lost": asdict(self.life_lost),
            "matchups": [matchup.to_json() for matchup in self.matchups],
            "idle_cards": [card.to_json() for card in self.idle_cards],
            "hints": [hint.to_json() for hint in self.hints],
            "mistakes": [mistake.to_json() for mistake in self.mistakes],
        }


def coach(
    program: Program,
    opponents: Mapping[str, Program] | Iterable[tuple[str, Program]] = HOUSE_BOTS,
    *,
    hints: int = 5,
    seconds: float = 20.0,
    progress: Callable[[int, int], None] | None = None,
    known: dict[str, Any] | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> Advice:
    """Advice against named opponents. The matchups and idle cards always come; the search stops after `seconds`.

    The seconds are those of `clock`. With `time.thread_time`, a busy machine gives the same advice as an idle one.

    `progress(done, total)` is called whenever `done` has grown, and with `done == total` once the advice is complete.

    To work in short stints, pass the same `known`, at first empty, until the advice is complete. It takes in all that
    is worked out, and may be kept as JSON in between. Don't show it: it tells how each change fares against whom.
    """
    named = list(opponents.items() if isinstance(opponents, Mapping) else opponents)
    if not named:
        raise ValueError("The coach needs at least one opponent.")
    if hints < 1:
        raise ValueError("Ask the coach for at least one hint.")
    known = {} if known is None else known
    digests = " ".join([str(RULES_VERSION), program.digest, *(opponent.digest for _, opponent in named)])
    if known.get("about") != (about := hashlib.sha256(digests.encode()).hexdigest()):
        known.clear()
        known.update(about=about, done=0, life_lost=[], search={})
    stages = _Stages(clock, seconds, progress, known)

    changes = list(one_card_changes(program))
    search = Search(program, [opponent for _, opponent in named], changes, known["search"], clock)
    for _, opponent in named[len(known["life_lost"]) :]:
        known["life_lost"].append(astuple(life_lost(program, opponent)))
        stages.report(0, _MATCHUPS, len(known["life_lost"]) / len(named))
    matchups = tuple(
        Matchup(name, odds, LifeLost(*lost))
        for (name, _), odds, lost in zip(named, search.odds, known["life_lost"], strict=True)
    )

    if "idle" not in known:
        known["idle"] = [card.to_json() for card in idle_cards(program)]
    idle = tuple(map(IdleCard.from_json, known["idle"]))
    stages.report(_MATCHUPS, _IDLE_CARDS, 1)

    search.try_out(stages.deadline(_IDLE_CARDS, _TRIALS), partial(stages.report, _IDLE_CARDS, _TRIALS))
    report = partial(stages.report, _TRIALS, _DONE) if search.complete else None
    best = search.best(hints, stages.deadline(_TRIALS, _DONE), report)
    if search.complete:
        stages.report(_TRIALS, _DONE, 1)
    found = tuple(_hint(program, improvement, search.score) for improvement in best)
    mistakes = _mistakes(best, [opponent for _, opponent in named], search.odds, known.setdefault("mistakes", {}))
    return Advice(search.score, matchups, idle, found, search.tried, search.complete, tuple(mistakes))


def _mistakes(
    best: Sequence[Improvement], opponents: Sequence[Program], odds: Sequence[Odds], known: dict[str, Any]
) -> Iterator[Mistake]:
    for improvement in best:
        change = improvement.change
        if (key := change.program.digest) not in known:
            gains = [after.score() - before.score() for before, after in zip(odds, improvement.odds, strict=True)]
            mistake = find_mistake(change.original, change.program, change.place, opponents, gains)
            known[key] = mistake and mistake.to_json()
        if known[key]:
            yield Mistake(**known[key])


def _hint(program: Program, improvement: Improvement, score: float) -> Hint:
    place, changed, gain = improvement.change.place, improvement.change.program, improvement.gain
    return Hint(place, program.at(place).label, changed.at(place).label, gain, score + gain, improvement.exact, changed)


class _Stages:
    """Shares out the time among the stages, and reports progress through them."""

    def __init__(
        self,
        clock: Callable[[], float],
        seconds: float,
        progress: Callable[[int, int], None] | None,
        known: dict[str, Any],
    ) -> None:
        self._clock, self._end, self._progress, self._known = clock, clock() + seconds, progress, known

    def deadline(self, start: int, stop: int) -> float:
        """For the stage that begins now: its share of the time that is left."""
        now = self._clock()
        return now + (self._end - now) * (stop - start) / (_DONE - start)

    def report(self, start: int, stop: int, share: float) -> None:
        done = start + int((stop - start) * share)
        if self._progress and done > self._known["done"]:
            self._known["done"] = done
            self._progress(done, _DONE)
