"""Starting a league's table afresh, as when its scoring changes. Both need the league's lock, and then an update."""

from leagues.ladder.pairings import note_departure
from leagues.models import League, Score
from leagues.summit.trials import start_climbs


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
