"""Reading, working out and pruning pairings."""

import time
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from leagues.models import Contender, Entry, Pairing, Seat, Standing
from robots.engine import GUARDS, RULES_VERSION, Odds, Program, odds
from robots.engine.scoring import UNIT
from tablebots.bots.models import BotVersion

CHUNK_SECONDS = 1.0
SHARES = 2  # An owner's pairings are split among this many jobs, so that an idle second worker halves the wait.
PROGRAMS_PER_QUERY = 200
# A player who withdraws a bot and enters it again within this time finds its pairings still there.
KEPT_FOR = timedelta(hours=1)


class Duel(NamedTuple):
    """A pairing from one side, in units."""

    wins: int
    losses: int
    exact: bool

    @classmethod
    def of(cls, result: Odds) -> "Duel":
        wins, losses, _draws = result.units
        return cls(wins, losses, result.exact)

    @property
    def draws(self) -> int:
        return UNIT - self.wins - self.losses

    @property
    def odds(self) -> Odds:
        return Odds((self.wins / UNIT, self.losses / UNIT), self.draws / UNIT, self.exact)

    def swapped(self) -> "Duel":
        return Duel(self.losses, self.wins, self.exact)


def contender_for(version: BotVersion) -> Contender:
    """Its row stays locked until the caller commits, which keeps `prune` off it."""
    # Not `update_or_create`: its stronger lock would hold up, and could deadlock with, a worker that stores pairings.
    Contender.objects.filter(rules_version=RULES_VERSION, digest=version.digest).update(changed_at=timezone.now())
    return Contender.objects.get_or_create(rules_version=RULES_VERSION, digest=version.digest)[0]


def note_departure(contenders: "QuerySet[Any, Any] | list[int]") -> None:
    """These have left a ladder, so `prune` must look at them."""
    # One that is locked is being entered or pruned elsewhere. Waiting for it could deadlock.
    free = Contender.objects.filter(pk__in=contenders).select_for_update(no_key=True, skip_locked=True)
    Contender.objects.filter(pk__in=list(free.values_list("pk", flat=True))).update(changed_at=timezone.now())


def duels_of(contender: int, among: "QuerySet[Any, Any] | list[int]") -> dict[int, Duel]:
    """What is known of one contender against others, by the other's id."""
    as_first = Pairing.objects.filter(first=contender, second__in=among)
    as_second = Pairing.objects.filter(second=contender, first__in=among)
    rows = as_first.values_list("second", "first_wins", "second_wins", "exact").union(
        as_second.values_list("first", "second_wins", "first_wins", "exact"), all=True
    )
    return {other: Duel(wins, losses, exact) for other, wins, losses, exact in rows}


def duels_between(ours: list[int], theirs: list[int]) -> dict[tuple[int, int], Duel]:
    rows = Pairing.objects.filter(Q(first__in=ours, second__in=theirs) | Q(first__in=theirs, second__in=ours))
    duels = {}
    for first, second, wins, losses, exact in rows.values_list("first", "second", "first_wins", "second_wins", "exact"):
        duels[first, second], duels[second, first] = Duel(wins, losses, exact), Duel(losses, wins, exact)
    return duels


def have_met_all(ours: set[int], theirs: set[int]) -> set[int]:
    """Those of our contenders that have a pairing with each of theirs."""
    met: Counter[int] = Counter()
    as_first = Pairing.objects.filter(first__in=ours, second__in=theirs).values_list("first")
    as_second = Pairing.objects.filter(second__in=ours, first__in=theirs).exclude(first=F("second"))
    for side in as_first, as_second.values_list("second"):
        met.update(dict(side.annotate(Count("exact"))))
    return {one for one in ours if met[one] == len(theirs)}


def can_be_ranked(entry: Entry) -> bool:
    ranked = Standing.objects.filter(league=entry.league_id).shown().order_by().values_list("contender", flat=True)
    return bool(have_met_all({entry.contender_id}, set(ranked)))


def work_out(entries: list[Entry], *, share: int) -> bool:
    """Store about a second's worth of the pairings that these entries lack. Say whether there may be more."""
    deadline = time.monotonic() + CHUNK_SECONDS
    for entry in entries:
        found = []
        for rival, program in _missing_rivals(entry, share):
            found.append(as_pairing(entry.contender_id, rival, Duel.of(odds(entry.version.program, program))))
            if time.monotonic() > deadline:
                break
        store(found)
        if found and time.monotonic() > deadline:
            return True
    return False


def _missing_rivals(entry: Entry, share: int) -> Iterator[tuple[int, Program]]:
    """Ranked rivals first: they are all that the entry needs. Then those that came before it and still wait."""
    rivals = Entry.objects.filter(league=entry.league_id).exclude(pk=entry.pk)
    known = duels_of(entry.contender_id, rivals.values("contender"))
    rows = list(rivals.order_by("entered_at").values_list("contender", "standing__contender", "version", "entered_at"))
    versions = {rival: version for rival, ranked, version, _at in rows if rival == ranked}
    versions |= {rival: version for rival, _ranked, version, at in rows if at <= entry.entered_at}
    missing = [
        (rival, version) for rival, version in versions.items() if rival not in known and rival % SHARES == share
    ]
    for start in range(0, len(missing), PROGRAMS_PER_QUERY):
        batch = {version: rival for rival, version in missing[start : start + PROGRAMS_PER_QUERY]}
        programs = dict(BotVersion.objects.filter(pk__in=batch).values_list("pk", "program_json"))
        for version, rival in batch.items():
            if version in programs:
                yield rival, Program.from_json(programs[version])


def as_pairing(ours: int, theirs: int, duel: Duel) -> Pairing:
    if ours > theirs:
        return as_pairing(theirs, ours, duel.swapped())
    return Pairing(first_id=ours, second_id=theirs, first_wins=duel.wins, second_wins=duel.losses, exact=duel.exact)


def store(found: list[Pairing]) -> None:
    """A pairing is a pure function of its key, so it does no harm if two workers store the same one."""
    Pairing.objects.bulk_create(sorted(found, key=lambda pairing: pairing.pk), ignore_conflicts=True)


def prune() -> bool:
    """For about a second, delete pairings that no ladder needs. Say whether there may be more."""
    deadline = time.monotonic() + CHUNK_SECONDS
    settled = Contender.objects.filter(changed_at__lt=timezone.now() - KEPT_FOR).exclude(pk__in=_guards())
    # An entry that goes before it has a row is not seen to leave.
    forgotten = Contender.objects.filter(changed_at=None, entries=None, standings=None, climbs=None, seats=None)
    forgotten.update(changed_at=timezone.now())
    while time.monotonic() < deadline:
        with transaction.atomic():
            contender = settled.select_for_update(no_key=True).first()
            if contender is None:
                return False
            _prune(contender)
    return True


def _guards() -> QuerySet[Contender, Any]:
    digests = [guard.digest for guard in GUARDS.values()]
    return Contender.objects.filter(rules_version=RULES_VERSION, digest__in=digests).values("pk")


def _prune(contender: Contender) -> None:
    meets_all = {
        *contender.entries.filter(climb=None).values_list("league", flat=True),
        *contender.standings.values_list("league", flat=True),
        *contender.seats.values_list("summit__league", flat=True),
    }
    climbs = set(contender.climbs.values_list("league", flat=True))
    if not meets_all and not climbs:
        contender.delete()
        return
    needed: list[QuerySet[Any, Any]]
    needed = [model.objects.filter(league__in=meets_all).values("contender") for model in (Entry, Standing)]
    if climbs:
        needed += [_guards(), Seat.objects.filter(summit__league__in=climbs).values("contender")]
    for side, other in ("first", "second"), ("second", "first"):
        unneeded = Pairing.objects.filter(**{side: contender})
        for rivals in needed:
            unneeded = unneeded.exclude(**{f"{other}__in": rivals})
        unneeded.delete()
    Contender.objects.filter(pk=contender.pk).update(changed_at=None)
