"""Who beats whom: one entry's opponents, and the head-to-head grid."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from leagues.ladder.pairings import duels_between, duels_of
from leagues.ladder.tables import Table, opponents_in, table_of
from leagues.models import Entry, Standing
from leagues.models.summit_table import SummitTable
from robots.engine import Odds

GRID_SIDE = 12


class Matchup(NamedTuple):
    rival: Entry
    odds: Odds


class GridRow(NamedTuple):
    standing: Standing
    cells: list[tuple[Standing, Odds | None]]  # None on the diagonal.


def opponents(entry: Entry) -> list[tuple[UUID, Odds]]:
    """The ranked entries that count in its score, from the one it scores most against to the one it scores least."""
    met = opponents_in(table_of(entry.league))
    rivals = dict(
        met.values_list("entry", "contender")
        if isinstance(met, QuerySet)
        else ((row.pk, row.contender_id) for row in met)
    )
    rivals.pop(entry.pk, None)
    duels = duels_of(entry.contender_id, list(rivals.values()))
    known = [(rival, duels[contender].odds) for rival, contender in rivals.items() if contender in duels]
    return sorted(known, key=lambda pair: -pair[1].score())


def with_entries(some: Sequence[tuple[UUID, Odds]]) -> list[Matchup]:
    entries = Entry.objects.with_names().in_bulk([rival for rival, _odds in some])
    return [Matchup(entries[rival], odds) for rival, odds in some if rival in entries]


def odds_against(ours: Entry, contender: int) -> Odds | None:
    """None without a stored pairing. On a summit, only the duels with the guards and the leaders are worked out."""
    duel = duels_of(ours.contender_id, [contender]).get(contender)
    return duel.odds if duel else None


def marked(rows: Iterable[Standing], table: Table) -> list[Standing]:
    """Some rows of the table, with `beats_rank` set on those that beat its top bot more often than they lose."""
    shown = list(rows)
    if shown and (top := _top_bot(shown[0], table)):
        duels = duels_of(top.contender_id, [row.contender_id for row in shown])
        for row in shown:
            duel = duels.get(row.contender_id)
            if row.contender_id != top.contender_id and duel and duel.losses > duel.wins:
                row.beats_rank = top.rank
    return shown


def _top_bot(first_shown: Standing, table: Table) -> Standing | None:
    """The best that every row has met. On a summit that is a leader, which needn't be first."""
    if isinstance(table, SummitTable):
        return first_shown if first_shown.position == 1 and first_shown.leader else table.best_leader()
    return first_shown if first_shown.position == 1 else next(iter(table[:1]), None)


def grid(rows: Sequence[Standing], columns: Sequence[Standing]) -> list[GridRow]:
    duels = duels_between([row.contender_id for row in rows], [column.contender_id for column in columns])

    def cell(row: Standing, column: Standing) -> Odds | None:
        duel = duels.get((row.contender_id, column.contender_id))
        return duel.odds if duel and row.pk != column.pk else None

    return [GridRow(row, [(column, cell(row, column)) for column in columns]) for row in rows]
