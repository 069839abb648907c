"""The ladder's background work. Each job reads what is to do from the database, so any of them can run twice."""

from datetime import date, datetime, time, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from leagues.ladder import closing, costs, pairings, standings
from leagues.ladder.tables import table_of
from leagues.models import Climb, Entry, HistoryPoint, League, Season, Summit
from leagues.summit import history, succession, trials
from leagues.summit import standings as summit
from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority, job
from tablebots.jobs.models import Job
from tablebots.kit import rows

HOUSE = "house"
# While more than a class of entries wait in one league, its table takes them in together, this often.
CROWD, CROWD_PAUSE = 40, timedelta(seconds=1)


def pairing_keys(owner: int | None) -> list[str]:
    return [f"{HOUSE if owner is None else owner}/{share}" for share in range(pairings.SHARES)]


def _waiting_for(pairing_key: str) -> QuerySet[Entry]:
    owner = pairing_key.partition("/")[0]
    return Entry.objects.filter(bot__owner=None if owner == HOUSE else int(owner), climb=None).waiting()


@job("update-standings", seconds=120, priority=Priority.URGENT)
def update_standings(claim: Claim) -> None:
    """The only writer of a league's standings. Its key is the league's id."""
    with claim.finish():
        league = rows.locked_or_none(League.objects.filter(pk=claim.key))
        if league is None:
            return
        scoring = league.scoring
        unfinished = _update_summit(league) if league.is_summit else _update_everyone(league)
        season = closing.close_if_due(league)
        if not unfinished and season.closes_at and not season.closed_at:
            _watch_the_clock(league, season.closes_at)
        if unfinished or league.scoring != scoring:
            update_standings.request(league.pk)
    # An entry that was deleted while its row was being written had no row for `follow_deletions` to find.
    if standings.stale_rows().filter(league=league).exists():
        update_standings.request(league.pk)


def _update_everyone(league: League) -> bool:
    progress = standings.update(league)
    work_out_pairings.request_each(
        (key for owner in progress.lacking for key in pairing_keys(owner)),
        cost=lambda key: costs.of_ranking(_waiting_for(key), among=len(progress.lacking)),
    )
    return progress.unfinished


def _update_summit(league: League) -> bool:
    progress = summit.update(league)
    waiting = league.climbs.unsettled().count()
    try_out.request_each(progress.untried, cost=lambda player: costs.of_ranking(_untried(player), among=waiting))
    shares = (f"{league.pk}/{share}" for share in progress.shares)
    change_leaders.request_each(shares, cost=lambda _share: costs.of_new_leaders(waiting=waiting))
    if day := progress.unnoted:
        note_history.request(f"{league.pk}/{day}/0", at=datetime.combine(day + timedelta(days=1), time(), league.zone))
    if progress.retired:
        drop_past_summits.request(at=timezone.now() + succession.PAST_KEPT_FOR)
    return progress.unfinished


def _untried(player: str) -> QuerySet[Entry]:
    return Entry.objects.filter(pk__in=trials.climbs_of(int(player), Climb.Stage.TRYING).values("entry"))


def _take_in(league: int, *, waiting: QuerySet[Entry] | QuerySet[Climb]) -> None:
    """Call it outside `finish`: the standings job locks its own row and the caller's in the other order."""
    is_crowded = waiting.filter(league=league)[CROWD : CROWD + 1].exists()
    update_standings.request(league, at=timezone.now() + CROWD_PAUSE if is_crowded else None)


def _watch_the_clock(league: League, closes_at: datetime) -> None:
    now = timezone.now()
    if now < closes_at:
        update_standings.request(league.pk, at=closes_at)
        return
    # The wait runs from when a worker first saw it, so that downtime costs no entry its place.
    season = closing.current_season(league)
    season.waiting_since = season.waiting_since or now
    season.save(update_fields=["waiting_since"])
    if now < season.waiting_since + closing.LONGEST_WAIT:
        update_standings.request(league.pk, at=season.waiting_since + closing.LONGEST_WAIT)
    else:
        closing.close_if_due(league, give_up_waiting=True)


@job("work-out-pairings", seconds=120)
def work_out_pairings(claim: Claim) -> None:
    """One chunk of one owner's missing pairings. Then the job lines up again, the further back the more it has used."""
    entries = list(_waiting_for(claim.key).select_related("version").order_by("entered_at"))
    more = pairings.work_out(entries, share=int(claim.key.partition("/")[2]))
    for league in {entry.league_id for entry in entries if pairings.can_be_ranked(entry)}:
        _take_in(league, waiting=Entry.objects.waiting())
    with claim.finish():
        if more:
            work_out_pairings.request(claim.key)


@job("try-out", seconds=120)
def try_out(claim: Claim) -> None:
    """One chunk of the duels of one player's newcomers to summit leagues. The house is player 0."""
    more = trials.try_out(player := int(claim.key))
    for league in set(trials.climbs_of(player, Climb.Stage.TRIED).values_list("league", flat=True)):
        _take_in(league, waiting=Climb.objects.unsettled())
    with claim.finish():
        if more:
            try_out.request(claim.key)


@job("change-leaders", seconds=120)
def change_leaders(claim: Claim) -> None:
    """One chunk of one share of a league's coming summit. Newcomers' duels get their turn in between."""
    league_id, share = map(int, claim.key.split("/"))
    chunk = succession.score_some(league_id, share=share)
    with claim.finish():
        if chunk and (league := League.objects.select_for_update(no_key=True).filter(pk=league_id).first()):
            if succession.save(league, chunk):
                change_leaders.request(claim.key)
            else:
                update_standings.request(league_id)


@job("note-history", seconds=120, priority=Priority.IDLE)
def note_history(claim: Claim) -> None:
    """One chunk of a big summit table's history for a day that has ended."""
    league_id, day, start = claim.key.split("/")
    with claim.finish():
        league = League.objects.select_for_update(no_key=True).filter(pk=league_id).first()
        stop = int(start) + history.ROWS_AT_ONCE
        if league and league.is_summit and (rows := table_of(league)[int(start) : stop]):
            history.note(list(rows), day=date.fromisoformat(day))
            note_history.request(f"{league_id}/{day}/{stop}")


@job("drop-past-summits", seconds=120, priority=Priority.IDLE)
def drop_past_summits(claim: Claim) -> None:
    succession.drop_past()
    with claim.finish():
        if due := succession.next_drop():
            drop_past_summits.request(at=due)


@job("follow-deletions", seconds=60, priority=Priority.URGENT)
def follow_deletions(claim: Claim) -> None:
    """Find the leagues that have lost an entry. One job for all, so that a cascade locks only one job's row."""
    left_behind = standings.stale_rows(), Climb.objects.unsettled().filter(entry=None)
    for league in {league for left in left_behind for league in left.values_list("league", flat=True)}:
        update_standings.request(league)


@job("prune-pairings", seconds=300, priority=Priority.IDLE, every=timedelta(hours=1))
def prune_pairings(claim: Claim) -> None:
    if pairings.prune():
        with claim.finish():
            prune_pairings.request()


@job("tidy-ladders", seconds=300, priority=Priority.IDLE, every=timedelta(hours=1))
def tidy_ladders(claim: Claim) -> None:
    """Try again whatever was given up, and drop the history of entries that went while they had no row."""
    unfinished = [
        Entry.objects.waiting(),
        standings.stale_rows(),
        Climb.objects.unsettled(),
        Summit.objects.filter(state=Summit.State.COMING),
        Season.objects.filter(closed_at=None, closes_at__lt=timezone.now()),
    ]
    for league in {league for work in unfinished for league in work.values_list("league", flat=True)}:
        update_standings.request(league)
    players = set(Climb.objects.unsettled().filter(stage=Climb.Stage.TRYING).values_list("player_id", flat=True))
    for player in players:  # One at a time, so that no transaction holds the rows of a whole ladder's jobs.
        try_out.request_each([player], cost=lambda key: costs.of_ranking(_untried(key), among=len(players)))
    orphans = HistoryPoint.objects.filter(~Exists(Entry.objects.filter(pk=OuterRef("entry"))))
    HistoryPoint.objects.filter(entry__in=list(orphans.values_list("entry", flat=True).distinct())).delete()


def is_stuck(entry: Entry) -> bool:
    """Whether the work that a waiting entry needs has been given up."""
    work = [*map(work_out_pairings.find, pairing_keys(entry.bot.owner_id)), update_standings.find(entry.league_id)]
    work.append(try_out.find(entry.bot.owner_id or 0))
    return any(row and row.state == Job.State.FAILED for row in work)
