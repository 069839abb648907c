"""The odds of a duel: exact within a budget, and estimated beyond it.

A pair with many coins and memories can pass the budget of transitions with fewer than a million states.
"""

import hashlib
from collections.abc import Iterable

import numpy as np

from robots.engine import chain, flow
from robots.engine.batch import streams_of
from robots.engine.batch_duels import play_duels
from robots.engine.behaviour import Behaviour, duel_behaviour
from robots.engine.program import Program
from robots.engine.scoring import Odds

FALL_BACK_GAMES = 40_000


def odds(a: Program, b: Program) -> Odds:
    """The chances of a duel over every start and every coin flip."""
    return odds_many([(a, b)])[0]


def odds_many(pairs: Iterable[tuple[Program, Program]]) -> list[Odds]:
    """`odds` for each pair, bit for bit. Pairs that behave alike, in either seat order, are worked out once."""
    known: dict[tuple[bytes, bytes], Odds] = {}
    results = []
    for first, second in pairs:
        a, b = duel_behaviour(first), duel_behaviour(second)
        if (a.digest, b.digest) not in known:
            known[a.digest, b.digest] = behaviour_odds(a, b)
            known[b.digest, a.digest] = known[a.digest, b.digest].swapped()
        results.append(known[a.digest, b.digest])
    return results


def behaviour_odds(a: Behaviour, b: Behaviour, *, budget: int = chain.MAX_TRANSITIONS) -> Odds:
    """Exact if the chain has at most `budget` transitions."""
    # Rounding and sampling depend on the seats, so the seats are dealt by behaviour and not by the caller.
    if a.digest > b.digest:
        return behaviour_odds(b, a, budget=budget).swapped()
    explored = chain.explore(a, b, budget=budget)
    first, second = flow.wins(explored) if explored else _estimate(a, b)
    if a.digest == b.digest:
        first = second = (first + second) / 2
    return Odds((first, second), max(0.0, 1 - (first + second)), exact=explored is not None)


def _estimate(a: Behaviour, b: Behaviour) -> tuple[float, float]:
    seed = int.from_bytes(hashlib.sha256(a.digest + b.digest).digest()[:8])
    winners = play_duels(a, b, streams_of(seed, FALL_BACK_GAMES)).result
    return float(np.mean(winners == 0)), float(np.mean(winners == 1))
