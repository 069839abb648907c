"""Bringing a summit league's table in line with its entries. The work depends on what changed, not on the size."""

from dataclasses import dataclass, field
from datetime import date

from django.utils import timezone

from leagues.ladder.pairings import note_departure
from leagues.ladder.standings import pending
from leagues.models import Climb, League, Score, Summit
from leagues.summit import duels, history, seats, succession
from robots.engine.summit import SEAT_POINTS

CLIMBS_PER_UPDATE = 200


@dataclass
class Progress:
    """What an update leaves for other jobs."""

    untried: set[int] = field(default_factory=set)  # Players, with 0 for the house.
    shares: list[int] = field(default_factory=list)  # Of the coming summit's scores.
    unfinished: bool = False
    retired: bool = False  # Whether there are past summits to delete.
    unnoted: date | None = None  # A day whose history is too big to write at once.


def update(league: League) -> Progress:
    """Take climbs out and in, see to the seats, and let a complete coming summit take over. Needs the league's lock."""
    current = league.summits.current() or league.summits.create(state=Summit.State.CURRENT)
    # One that is locked is being deleted or tried, and whoever does that asks for another update.
    ready = league.climbs.unsettled().exclude(stage=Climb.Stage.TRYING, entry__isnull=False)
    climbs = list(ready.order_by("pk").select_for_update(no_key=True, skip_locked=True)[:CLIMBS_PER_UPDATE])
    gone = [climb for climb in climbs if not climb.entry_id]
    _take_out(league, gone)
    admitted = _admit(current, [climb for climb in climbs if climb.entry_id and climb.stage == Climb.Stage.TRIED])
    untried = [climb for climb in climbs if climb.entry_id and climb.stage != Climb.Stage.RANKED]
    Climb.objects.filter(pk__in=[climb.pk for climb in untried]).update(stage=Climb.Stage.TRYING)
    progress = Progress({climb.player_id for climb in untried}, unfinished=len(climbs) == CLIMBS_PER_UPDATE)

    changed = [climb for climb in (*gone, *admitted) if climb.stage == Climb.Stage.RANKED]
    if any(climb.trial_points >= SEAT_POINTS for climb in changed):
        seats.reseat(league, current)
    took_over = False
    if coming := league.summits.coming():
        progress.shares = succession.unfinished_shares(current, coming)
        if took_over := not progress.shares:
            succession.take_over(current, coming)
            current = coming
    if changed or took_over or gone:
        progress.retired = league.summits.filter(state=Summit.State.PAST).exists()
        progress.unnoted = _note_history(league, current, admitted)
    return progress


def _take_out(league: League, gone: list[Climb]) -> None:
    if not gone:
        return
    ids = [climb.pk for climb in gone]
    Score.objects.filter(climb__in=ids).delete()
    Climb.objects.filter(pk__in=ids).delete()
    note_departure([climb.contender_id for climb in gone])


def _admit(current: Summit, tried: list[Climb]) -> list[Climb]:
    """Those that have met the current leaders, who may have changed since they were tried."""
    if not tried:
        return []
    leaders = list(current.seats.values_list("contender", flat=True))
    found = duels.stored((climb.contender_id for climb in tried), leaders)
    admitted = [climb for climb in tried if climb.contender_id in found]
    earlier = history.last_ranks([climb.entry_id for climb in admitted])
    for climb in admitted:
        climb.stage, climb.first_rank = Climb.Stage.RANKED, earlier.get(climb.entry_id)
    Climb.objects.bulk_update(admitted, ["stage", "first_rank"])
    Score.objects.bulk_create(duels.score_of(climb, current, found[climb.contender_id]) for climb in admitted)
    return admitted


def _note_history(league: League, current: Summit, admitted: list[Climb]) -> date | None:
    league.moved_on = today = timezone.localdate(timezone=league.zone)
    League.objects.filter(pk=league.pk).update(moved_on=today)
    table = current.table()
    is_small = len(table) <= history.ROWS_AT_ONCE
    # Entries that come together are scored one by one, and that order is no movement.
    is_settled = is_small and not pending(league)
    rows = list(table) if is_settled else table.rows_of(climb.entry_id for climb in admitted)
    history.note(rows, day=today)
    if is_settled or not is_small:
        history.note_first_ranks(rows)
    return None if is_small else today
