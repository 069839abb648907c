"""Odds and games for a request: metered, and cached by the programs' hashes."""

import hashlib
from collections.abc import Callable, Sequence
from itertools import count
from secrets import randbelow
from statistics import fmean
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from django.core.cache import cache

from robots import engine
from robots.engine import RULES_VERSION, Game, Program, random_start
from tablebots.accounts.metering import metered
from tablebots.accounts.models import User
from tablebots.site.workshop.lineups import BUILT_IN_BOTS, PRACTICE_BOTS

if TYPE_CHECKING:
    from robots.engine import Forecast

Answer = TypeVar("Answer")
Result = Literal["win", "lose", "draw"]

RESULTS = ("win", "lose", "draw")
SEARCHED_GAMES = 20_000
LARGEST_SEED = 2**53 - 1  # The largest that JSON carries exactly everywhere.
CACHE_SECONDS = 3600


def fresh_seed() -> int:
    return randbelow(10**9)


def fingerprint(programs: Sequence[Program]) -> str:
    return hashlib.sha256(repr([RULES_VERSION, *(program.digest for program in programs)]).encode()).hexdigest()


def forecast(*, programs: Sequence[Program], who: User | str) -> "Forecast":
    return _cached(f"forecast:{fingerprint(programs)}", who, lambda: engine.forecast(programs))


def practice(*, program: Program, who: User | str) -> dict[str, Any]:
    """The odds against each built-in bot, the trial that a summit ladder starts from, and the house bots' score."""

    def work_out() -> dict[str, Any]:
        results = engine.odds_many((program, opponent) for opponent in BUILT_IN_BOTS.values())
        named = dict(zip(BUILT_IN_BOTS, results, strict=True))
        return {
            "score": fmean(named[name].score(0) for name in engine.HOUSE_BOTS),
            "trial": sum((named[name].tally() for name in engine.GUARDS), engine.Tally()).score,
            "exact": all(result.exact for result in results),
            "matchups": [{"name": name} | named[name].to_json() for name in PRACTICE_BOTS],
            "guards": [{"name": name} | named[name].to_json() for name in engine.GUARDS],
        }

    return _cached(f"practice:{fingerprint([program])}", who, work_out)


def find_game(*, programs: Sequence[Program], seat: int, result: Result, seed: int, who: User | str) -> Game | None:
    with metered(who):
        return engine.find_game(programs, seat, result, first_seed=seed, games=SEARCHED_GAMES)


def seed_starting_at(*, seats: int, seat: int, x: int, y: int, facing_north: bool) -> int:
    """A fresh seed that starts the seat on this square. One in a hundred does, or more."""
    for seed in count(fresh_seed()):
        start = random_start(seats, seed)[seat]
        if (start.x, start.y) == (x, y) and (start.heading == "N" or not facing_north):
            break
    return seed


def _cached(key: str, who: User | str, work_out: Callable[[], Answer]) -> Answer:
    if (known := cache.get(key)) is not None:
        return cast(Answer, known)
    with metered(who):
        return cast(Answer, cache.get_or_set(key, work_out, CACHE_SECONDS))
