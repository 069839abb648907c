"""A change of leaders: the coming summit's table is written beside the current one, and then takes over.

It follows the current scores in the order that they were written, so newcomers are simply at the end of the line.

If the rightful leaders change meanwhile, it starts again, and keeps the duels.
"""

import time
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Min, QuerySet
from django.db.models.functions import Mod
from django.utils import timezone

from leagues.ladder import pairings
from leagues.models import Climb, League, Score, Summit
from leagues.summit import duels
from leagues.summit.seats import retire

SCORES_PER_CHUNK = 200  # About a second of duels for one new leader. Rows that it has no time for are read again.
SCORES_PER_DELETION = 5000
PAST_KEPT_FOR = timedelta(minutes=1)  # Longer than any request that began before the change.


@dataclass(frozen=True)
class Chunk:
    summit: Summit
    share: int
    scores: list[Score]
    reached: int
    """The last of the current scores that it covers."""


def score_some(league: int, *, share: int) -> Chunk | None:
    """About a second's worth of the coming summit's scores, unsaved. It needs no lock."""
    summits = Summit.objects.filter(league=league)
    coming, current = summits.coming(), summits.current()
    if not coming or not current:
        return None
    line = dict(_uncopied(current, coming, share).values_list("pk", "climb")[:SCORES_PER_CHUNK])
    climbs = Climb.objects.filter(pk__in=line.values(), entry__isnull=False)
    cards = dict(climbs.values_list("contender", "entry__version__program_json"))
    present = {climb.pk: climb for climb in climbs if climb.contender_id in cards}
    programs = {climb.contender_id: cards[climb.contender_id] for pk in line.values() if (climb := present.get(pk))}
    found = duels.worked_out(programs, coming.leaders(), until=time.monotonic() + pairings.CHUNK_SECONDS)
    scores, reached = [], _reached(coming, share)
    for score, pk in line.items():
        if climb := present.get(pk):
            if climb.contender_id not in found:
                break
            scores.append(duels.score_of(climb, coming, found[climb.contender_id]))
        reached = score
    return Chunk(coming, share, scores, reached)


def save(league: League, chunk: Chunk) -> bool:
    """Say whether its share has more to do. Needs the league's lock."""
    coming, current = league.summits.coming(), league.summits.current()
    if not coming or not current:
        return False
    if coming.pk == chunk.summit.pk and _reached(coming, chunk.share) == _reached(chunk.summit, chunk.share):
        still_there = set(Climb.objects.filter(pk__in=[s.climb_id for s in chunk.scores]).values_list("pk", flat=True))
        Score.objects.bulk_create(score for score in chunk.scores if score.climb_id in still_there)
        coming.copied[str(chunk.share)] = chunk.reached
        coming.save(update_fields=["copied"])
    return _uncopied(current, coming, chunk.share).exists()


def unfinished_shares(current: Summit, coming: Summit) -> list[int]:
    return [share for share in range(pairings.SHARES) if _uncopied(current, coming, share).exists()]


def take_over(current: Summit, coming: Summit) -> None:
    """Needs the league's lock, and no unfinished share."""
    retire(current)
    coming.state = Summit.State.CURRENT
    coming.save(update_fields=["state"])


def drop_past() -> None:
    """Delete part of a table that nobody can be reading any more."""
    if summit := Summit.objects.filter(passed_at__lte=timezone.now() - PAST_KEPT_FOR).first():
        some = list(summit.scores.values_list("pk", flat=True)[:SCORES_PER_DELETION])
        with transaction.atomic():
            Score.objects.filter(pk__in=some).delete()
            if len(some) < SCORES_PER_DELETION:
                pairings.note_departure(summit.seats.values("contender"))
                summit.delete()


def next_drop() -> datetime | None:
    oldest: datetime | None = Summit.objects.aggregate(at=Min("passed_at"))["at"]
    return oldest + PAST_KEPT_FOR if oldest else None


def _reached(coming: Summit, share: int) -> int:
    return int(coming.copied.get(str(share), 0))


def _uncopied(current: Summit, coming: Summit, share: int) -> QuerySet[Score]:
    later = current.scores.filter(pk__gt=_reached(coming, share)).order_by("pk")
    return later.alias(share=Mod("climb", pairings.SHARES)).filter(share=share)
