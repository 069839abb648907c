"""The odds of a duel: exact within a budget, and estimated beyond it."""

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
    for pair in pairs:
        given = [duel_behaviour(program) for program in pair]
        # Rounding and sampling depend on the seats, so the seats are dealt by behaviour and not by the caller.
        a, b = sorted(given, key=lambda behaviour: behaviour.digest)
        if (key := (a.digest, b.digest)) not in known:
            known[key] = _work_out(a, b)
        results.append(known[key] if a is given[0] else known[key].swapped())
    return results


def _work_out(a: Behaviour, b: Behaviour) -> Odds:
    explored = chain.explore(a, b)
    first, second = flow.wins(explored) if explored else _estimate(a, b)
    if a.digest == b.digest:
        first = second = (first + second) / 2
    return Odds((first, second), max(0.0, 1 - (first + second)), exact=explored is not None)


def _estimate(a: Behaviour, b: Behaviour) -> tuple[float, float]:
    seed = int.from_bytes(hashlib.sha256(a.digest + b.digest).digest()[:8])
    winners = play_duels(a, b, streams_of(seed, FALL_BACK_GAMES)).result
    return float(np.mean(winners == 0)), float(np.mean(winners == 1))
