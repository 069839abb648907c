"""A summit league's history. Every entry gets a point for each day on which the table changed."""

from collections.abc import Sequence
from datetime import date

from leagues.models import Climb, Entry, HistoryPoint, Standing

ROWS_AT_ONCE = 500
"""A table of up to this size is noted whenever it settles, and a larger one in chunks when its day has ended."""


def note(rows: Sequence[Standing], *, day: date) -> None:
    numbers = dict(Entry.objects.filter(pk__in=[row.pk for row in rows]).values_list("pk", "version__number"))
    HistoryPoint.objects.bulk_create(
        [
            HistoryPoint(
                entry_id=row.pk,
                league_id=row.league_id,
                day=day,
                entered_at=row.entry.entered_at,
                version_number=numbers[row.pk],
                rank=row.rank,
                entries=row.out_of,
                score=row.score or 0,
                trial=row.trial,
            )
            for row in rows
            if row.pk in numbers
        ],
        update_conflicts=True,
        unique_fields=["entry", "entered_at", "day"],
        update_fields=["rank", "entries", "score", "trial"],
    )


def last_ranks(entries: Sequence[object]) -> dict[object, int]:
    """Where each entry's earlier version last stood, which a new version's movement is counted from."""
    return dict(
        HistoryPoint.objects.filter(entry__in=entries).order_by("entered_at", "day").values_list("entry", "rank")
    )


def note_first_ranks(rows: Sequence[Standing]) -> None:
    ranks = {row.pk: row.rank for row in rows if row.earlier_rank is None}
    # One that is locked is being deleted. Waiting for it could deadlock.
    climbs = list(Climb.objects.filter(entry__in=ranks).select_for_update(no_key=True, skip_locked=True))
    for climb in climbs:
        climb.first_rank = ranks[climb.entry_id]
    Climb.objects.bulk_update(climbs, ["first_rank"])
