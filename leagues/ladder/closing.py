"""Closing a season: its table is copied for good, and trophies are awarded."""

from datetime import timedelta

from django.utils import timezone

from leagues.ladder.standings import pending
from leagues.models import FinalStanding, League, Season
from leagues.trophies import award_trophy, fill_podium

# A season waits this long for its last entries to be scored. One that takes longer plays from the next season.
LONGEST_WAIT = timedelta(minutes=10)


def current_season(league: League) -> Season:
    return league.seasons.get(closed_at=None)


def close_if_due(league: League, *, give_up_waiting: bool = False) -> Season:
    """Close the current season if its time is up and its table is complete, and return it. Needs the league's lock."""
    season = current_season(league)
    if season.is_closing and (give_up_waiting or not pending(league)):
        _close(season)
    return season


def _close(season: Season) -> None:
    league = season.league
    table = [
        FinalStanding(
            season=season,
            position=row.position,
            rank=row.rank,
            player=row.entry.player,
            is_house=row.entry.is_house,
            entry_id=row.pk,
            kept_bot_name=row.entry.name,
            kept_player_name=row.entry.player_name,
            score=row.score,
            win=row.win,
            draw=row.draw,
            loss=row.loss,
            exact=row.exact,
        )
        for row in league.standings.shown()
    ]
    fill_podium(league, table)
    for final in FinalStanding.objects.bulk_create(table):
        if final.trophy_place:
            award_trophy(
                league=league,
                player=final.player,
                place=final.trophy_place,
                title=season.trophy_title,
                bot_name=final.kept_bot_name,
                link=season.get_absolute_url(),
                key=f"season:{season.pk}:{final.entry_id}",
            )
    season.closed_at = timezone.now()
    season.save(update_fields=["closed_at"])
    league.seasons.create(number=season.number + 1, started_at=season.closed_at)
