"""Starting entries, or a whole table, afresh. Each of these needs the league's lock, and then an update."""

from django.db.models import QuerySet

from leagues.ladder.pairings import note_departure
from leagues.models import Climb, Entry, League, Score


def start_climbs(entries: QuerySet[Entry]) -> None:
    """Have their present versions tried, in place of any earlier ones."""
    Climb.objects.filter(entry__in=entries).update(entry=None)
    rows = entries.order_by("entered_at", "pk").values_list("pk", "league", "contender", "bot__owner")
    Climb.objects.bulk_create(
        (
            Climb(entry_id=entry, league_id=league, contender_id=contender, player_id=owner or 0)
            for entry, league, contender, owner in rows
        ),
        batch_size=2000,
    )


def restart_table(league: League) -> None:
    """Pairings stay, so little is worked out again."""
    for rows in league.standings, league.climbs:
        note_departure(rows.values("contender"))
    Score.objects.filter(summit__league=league).delete()
    league.summits.all().delete()
    league.climbs.all().delete()
    league.standings.all().delete()
    if league.is_summit:
        start_climbs(league.entries.all())


def take_up_next_scoring(league: League) -> None:
    if league.next_scoring:
        league.scoring, league.next_scoring = league.next_scoring, ""
        league.save(update_fields=["scoring", "next_scoring"])
        league.seasons.filter(closed_at=None).update(scoring=league.scoring)
        restart_table(league)
