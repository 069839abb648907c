"""Duels against a few fixed opponents, kept as pairings like any other."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from leagues.ladder.pairings import Duel, as_pairing, duels_between, store
from leagues.models import Climb, Contender, Pairing, Score, Summit
from robots.engine import GUARDS, RULES_VERSION, Program, Tally, odds


def guard_contenders() -> dict[str, int]:
    """By the guard's name."""
    known = known_guards()
    for name, guard in GUARDS.items():
        if name not in known:
            known[name] = Contender.objects.get_or_create(rules_version=RULES_VERSION, digest=guard.digest)[0].pk
    return {name: known[name] for name in GUARDS}


def known_guards() -> dict[str, int]:
    """The same without writing: none until a bot has been tried."""
    names = {guard.digest: name for name, guard in GUARDS.items()}
    known = Contender.objects.filter(rules_version=RULES_VERSION, digest__in=names).values_list("digest", "pk")
    return {names[digest]: pk for digest, pk in known}


def stored(contenders: Iterable[int], opponents: Sequence[int]) -> dict[int, list[Duel]]:
    """The duels of those contenders that have them all."""
    ours = set(contenders)
    known = duels_between(list(ours), list(opponents))
    complete = (one for one in ours if all((one, other) in known for other in opponents))
    return {one: [known[one, other] for other in opponents] for one in complete}


def worked_out(programs: Mapping[int, Any], opponents: Mapping[int, Program], *, until: float) -> dict[int, list[Duel]]:
    """The duels of each program, given as JSON by its contender. What is missing is worked out and stored.

    It goes through them in order and stops after the duel that ends past `until`, on the monotonic clock.
    """
    known = duels_between(list(programs), list(opponents))
    complete: dict[int, list[Duel]] = {}
    found: list[Pairing] = []
    for one, cards in programs.items():
        missing = [other for other in opponents if (one, other) not in known]
        program = Program.from_json(cards) if missing else None
        while program and missing and not (found and time.monotonic() > until):
            other = missing.pop()
            duel = Duel.of(odds(program, opponents[other]))
            known[one, other], known[other, one] = duel, duel.swapped()
            found.append(as_pairing(one, other, duel))
        if missing:
            break
        complete[one] = [known[one, other] for other in opponents]
    store(found)
    return complete


def tally_of(duels: Sequence[Duel]) -> Tally:
    return Tally(sum(duel.wins for duel in duels), sum(duel.draws for duel in duels), len(duels))


def estimates_in(duels: Sequence[Duel]) -> int:
    return sum(not duel.exact for duel in duels)


def score_of(climb: Climb, summit: Summit, against_leaders: Sequence[Duel]) -> Score:
    tally = climb.trial + tally_of(against_leaders)
    return Score(
        summit_id=summit.pk,
        climb_id=climb.pk,
        points=tally.points,
        wins=tally.wins,
        draws=tally.draws,
        estimates=climb.trial_estimates + estimates_in(against_leaders),
        cards=climb.cards,
    )
