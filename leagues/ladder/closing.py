"""Closing a season: its table is copied for good, and trophies are awarded."""

from bisect import bisect_left
from datetime import timedelta

from django.utils import timezone

from leagues.ladder.restarting import take_up_next_scoring
from leagues.ladder.standings import pending
from leagues.ladder.tables import table_of
from leagues.models import FinalStanding, League, Season, Standing
from leagues.trophies import LAST_PLACE_WITH_A_TROPHY, award_trophy, fill_podium
from robots.engine import HOUSE_BOTS, Weight

# A season waits this long for its last entries to be scored. One that takes longer plays from the next season.
LONGEST_WAIT = timedelta(minutes=10)
LIGHTER = Weight.LIGHT, Weight.MIDDLE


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
    table = [_kept(season, row) for row in table_of(league)]
    fill_podium(league, table)
    tables = {Weight.HEAVY: table} | {weight: _ranked_afresh(league, table, weight) for weight in LIGHTER}
    FinalStanding.objects.bulk_create(table, batch_size=2000)
    for weight in Weight if league.is_summit else [Weight.HEAVY]:
        for final in tables[weight]:
            if final.trophy_place:
                _award(season, final, weight)
    season.closed_at = timezone.now()
    season.save(update_fields=["closed_at"])
    league.seasons.create(number=season.number + 1, started_at=season.closed_at, scoring=league.scoring)
    take_up_next_scoring(league)


def _kept(season: Season, row: Standing) -> FinalStanding:
    return FinalStanding(
        season=season,
        position=row.position,
        rank=row.rank,
        player_id=row.entry.bot.owner_id,
        is_house=row.entry.is_house,
        entry_id=row.pk,
        kept_bot_name=row.entry.name,
        kept_player_name=row.entry.player_name,
        kept_look=row.look,
        score=row.score,
        win=row.win,
        draw=row.draw,
        loss=row.loss,
        exact=row.exact,
        cards=row.cards,
        trial=row.trial,
        leader=row.leader,
    )


def _ranked_afresh(league: League, table: list[FinalStanding], weight: Weight) -> list[FinalStanding]:
    """The top of a lighter table. Each row of the whole one is told its place there."""
    light_enough = [final for final in table if (final.cards or 0) <= weight.most_cards]
    ranks = [final.rank for final in light_enough]
    for final in light_enough:
        final.lighter_places[weight] = [bisect_left(ranks, final.rank) + 1, None]
    # In a class, the house bots that are ahead stand aside on the podium.
    lowest = LAST_PLACE_WITH_A_TROPHY + len(HOUSE_BOTS)
    top = [final.in_table(weight) for final in light_enough if final.lighter_places[weight][0] <= lowest]
    fill_podium(league, top)
    for final, placed in zip(light_enough, top, strict=False):
        final.lighter_places[weight][1] = placed.podium_place
    return top


def _award(season: Season, final: FinalStanding, weight: Weight) -> None:
    lighter = weight is not Weight.HEAVY
    award_trophy(
        league=season.league,
        player=final.player,
        place=final.trophy_place or 0,
        title=season.trophy_title,
        bot_name=final.kept_bot_name,
        link=season.get_absolute_url(),
        key=f"season:{season.pk}:{f'{weight}:' if lighter else ''}{final.entry_id}",
        weight=weight if season.league.is_summit else None,
    )
