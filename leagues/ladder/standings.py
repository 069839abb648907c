"""Bringing a league's stored standings in line with its entries.

Every two rows of the table have a stored pairing. An entry is added once it has its pairings with all the rows, and
sums are whole numbers, so the table is at all times exactly what `tablebots rank` gives for the bots in it.
"""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from leagues.ladder.pairings import Duel, duels_of, have_met_all, note_departure
from leagues.models import Entry, HistoryPoint, League, Standing, Summit
from robots.engine import Program, standings

# Adding this many pairings to the sums takes about half a second, which is long enough to hold SQLite's write lock.
PAIRINGS_PER_UPDATE = 100_000
SUMS_AND_RANKS = ["contender", "wins", "draws", "opponents", "estimates", "cards", "position", "rank", "earlier_rank"]


class Entered(NamedTuple):
    contender: int
    owner: int | None
    entered_at: datetime
    version_number: int


@dataclass
class Progress:
    lacking: set[int | None] = field(default_factory=set)  # The owners of entries that lack pairings.
    unfinished: bool = False


def stale_rows() -> QuerySet[Standing]:
    """Rows whose entry has gone."""
    return Standing.objects.filter(~Exists(Entry.objects.filter(pk=OuterRef("entry"))))


def pending(league: League) -> int:
    """How many changes the table has still to take in. Ask before reading the table, never after."""
    if league.is_summit:
        # A change of leaders counts as one. It starts as a climb settles, so the climbs are counted first.
        return league.climbs.unsettled().count() + league.summits.filter(state=Summit.State.COMING).count()
    waiting = league.entries.waiting().values("pk")
    # One statement, so that it sees one state of the database.
    return waiting.union(stale_rows().filter(league=league).values("entry"), all=True).count()


def update(league: League) -> Progress:
    """Take out the rows that no longer hold, add the entries that are ready, and rank. Needs the league's lock."""
    columns = "pk", "contender", "bot__owner", "entered_at", "version__number"
    entries = {pk: Entered(*rest) for pk, *rest in league.entries.order_by("created_at", "pk").values_list(*columns)}
    table = _Table(league)
    progress = Progress()
    for pk, row in list(table.rows.items()):
        if pk in table.rows and (pk not in entries or entries[pk].contender != row.contender_id):
            if table.summed > PAIRINGS_PER_UPDATE:
                progress.unfinished = True
                break
            table.take_out(row)
    waiting = {pk: entry for pk, entry in entries.items() if pk not in table.rows}
    ranked = {row.contender_id for row in table.rows.values()}
    ready = have_met_all({entry.contender for entry in waiting.values()}, ranked)
    for pk, entry in waiting.items():
        if table.summed > PAIRINGS_PER_UPDATE:
            progress.unfinished = True
            break
        if entry.contender not in ready or not table.add(pk, entry.contender):
            progress.lacking.add(entry.owner)
    if table.changed:
        today = league.today
        # Entries that come together are scored one by one, and that order is no movement.
        settled = not (progress.unfinished or progress.lacking)
        table.rank(order=list(entries), new_day=today != league.moved_on, settled=settled)
        table.save()
        HistoryPoint.objects.filter(entry__in=[pk for pk in table.removed if pk not in entries]).delete()
        if not progress.unfinished:
            _note_history(league, table.rows, entries, today)
        League.objects.filter(pk=league.pk).update(moved_on=today)
    return progress


class _Table:
    def __init__(self, league: League) -> None:
        self.league = league
        self.rows = {row.pk: row for row in league.standings.all()}
        self.removed: dict[UUID, int] = {}
        self.changed = False
        self.summed = 0

    def add(self, entry: UUID, contender: int) -> bool:
        duels = duels_of(contender, self.league.entries.values("contender"))
        if not self._covered_by(duels):
            return False
        last_point = HistoryPoint.objects.filter(entry=entry).order_by("entered_at", "day").last()
        row = Standing(entry_id=entry, league=self.league, contender_id=contender)
        row.earlier_rank = last_point.rank if last_point else None
        program = Entry.objects.filter(pk=entry).values_list("version__program_json", flat=True).first()
        row.cards = Program.from_json(program).size if program else 0  # Without one, it has just been deleted.
        self._count(row, duels, +1)
        self.rows[entry] = row
        return True

    def take_out(self, row: Standing) -> None:
        del self.rows[row.pk]
        self.removed[row.pk] = row.contender_id
        duels = duels_of(row.contender_id, self.league.standings.values("contender"))
        if self._covered_by(duels):
            self._count(row, duels, -1)
        else:  # A pairing has been lost, so the sums can't be undone. They are built anew.
            self.removed |= {pk: other.contender_id for pk, other in self.rows.items()}
            self.rows, self.changed = {}, True

    def rank(self, *, order: list[UUID], new_day: bool, settled: bool) -> None:
        tallies = {pk: self.rows[pk].tally for pk in [*order, *self.rows] if pk in self.rows}
        for position, place in enumerate(standings(tallies), 1):
            row = self.rows[place.key]
            if new_day and row.rank:
                row.earlier_rank = row.rank
            if settled and row.earlier_rank is None:
                row.earlier_rank = place.rank
            row.position, row.rank = position, place.rank

    def save(self) -> None:
        Standing.objects.filter(pk__in=[pk for pk in self.removed if pk not in self.rows]).delete()
        Standing.objects.bulk_create(
            self.rows.values(), update_conflicts=True, unique_fields=["entry"], update_fields=SUMS_AND_RANKS
        )
        note_departure(list(self.removed.values()))

    def _covered_by(self, duels: dict[int, Duel]) -> bool:
        return all(row.contender_id in duels for row in self.rows.values())

    def _count(self, row: Standing, duels: dict[int, Duel], sign: int) -> None:
        for rival in self.rows.values():
            duel = duels[rival.contender_id]
            for side, wins in (row, duel.wins), (rival, duel.losses):
                side.wins += sign * wins
                side.draws += sign * duel.draws
                side.opponents += sign
                side.estimates += sign * (not duel.exact)
        self.summed += len(self.rows)
        self.changed = True


def _note_history(league: League, rows: dict[UUID, Standing], entries: dict[UUID, Entered], today: date) -> None:
    points = [
        HistoryPoint(
            entry_id=pk,
            league=league,
            day=today,
            entered_at=entries[pk].entered_at,
            version_number=entries[pk].version_number,
            rank=row.rank,
            entries=len(rows),
            score=score,
        )
        for pk, row in rows.items()
        if (score := row.score) is not None
    ]
    HistoryPoint.objects.bulk_create(
        points,
        update_conflicts=True,
        unique_fields=["entry", "entered_at", "day"],
        update_fields=["rank", "entries", "score", "trial"],
    )
