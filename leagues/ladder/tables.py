"""The one way to read a league's table, under either scoring."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from leagues.models import Entry, League, Standing
from leagues.models.entries import EntryQuerySet
from leagues.models.summit_table import SummitTable
from robots.engine import Weight, standings
from robots.engine.bot_names import BOT_NAMES
from tablebots.kit.search import first_filled, matching, translated

Table = Sequence[Standing] | QuerySet[Standing]
"""Rows with their names, best first. It can be counted, sliced and paged at any size."""

MOST_FOUND_ON_A_SUMMIT = 200
FEW_FOUND = 10  # A query for each of so few costs less than reading down a big table.


def table_of(league: League, weight: Weight = Weight.HEAVY) -> Table:
    """The bots up to a weight, ranked afresh. Take all that one answer shows from one table."""
    if league.is_summit:
        summit = league.summits.current()
        return summit.table(weight) if summit else []
    rows = league.standings.shown()
    if weight is Weight.HEAVY:
        return rows
    light_enough = list(rows.filter(cards__lte=weight.most_cards))
    for position, place in enumerate(standings({index: row.tally for index, row in enumerate(light_enough)}), 1):
        row = light_enough[place.key]
        row.position, row.rank, row.earlier_rank, row.table = position, place.rank, None, light_enough
    return light_enough


def opponents_in(table: Table) -> Table:
    """The rows that every row has met: all of them, or on a summit the leaders."""
    if not isinstance(table, SummitTable):
        return table
    seated = table.summit.seats.values_list("climb__entry", flat=True)
    return table.summit.table().rows_of(entry for entry in seated if entry)


def rows_named(league: League, table: Table, query: str) -> Table:
    """Those rows of the table in which the query is part of the bot's name or its player's."""
    player = first_filled(*(f"membership__{name}" for name in ("alias", "user__nickname", "user__username")))
    house_bot = translated("bot__name", BOT_NAMES, membership=None, alias="")
    everyone = league.entries.all()
    if (found := matching(everyone, query, within=[first_filled("alias", "bot__name"), house_bot, player])) is everyone:
        return table
    ids = set(found.values_list("pk", flat=True))
    if isinstance(table, SummitTable):
        return table.rows_of(ids) if len(ids) <= FEW_FOUND else table.best_rows_of(ids, most=MOST_FOUND_ON_A_SUMMIT)
    return table.filter(entry__in=ids) if isinstance(table, QuerySet) else [row for row in table if row.pk in ids]


def with_places_from(table: Table, entries: Iterable[Entry]) -> list[Entry]:
    """Some of the league's entries, whose `place` is then in step with the table."""
    fetched = list(entries)
    if isinstance(table, SummitTable):
        table.summit.table().fill_in(fetched)
    return fetched


def with_places(entries: Iterable[Entry]) -> list[Entry]:
    """Entries of any leagues, with each summit's table read once."""
    fetched = list(entries)
    for league in {entry.league for entry in fetched if entry.league.is_summit}:
        with_places_from(table_of(league), (entry for entry in fetched if entry.league_id == league.pk))
    return fetched


def waiting_entries(league: League) -> EntryQuerySet:
    """`league.entries.waiting()`, without going through a summit's every entry."""
    if league.is_summit:
        return league.entries.filter(pk__in=league.climbs.unsettled().values("entry"))
    return league.entries.waiting()
