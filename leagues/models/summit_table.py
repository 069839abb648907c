"""Reading a summit's table. Its rows are `Standing`s that are never saved, so pages show both scorings alike."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from leagues.models.entries import Entry
from leagues.models.ladder import HistoryPoint, Standing
from robots.engine import GUARDS, Weight

if TYPE_CHECKING:
    from leagues.models.summit import Score, Summit

BEST_FIRST = "-points", "-wins", "climb"


class SummitTable(Sequence[Standing]):
    """The bots up to a weight, best first and ranked afresh. A slice costs the same few queries at any size.

    An entry that has just gone keeps its rank until the workers have taken it out, but is not shown.
    """

    def __init__(self, summit: "Summit", weight: Weight) -> None:
        self.summit, self.weight = summit, weight
        scores = summit.scores.order_by(*BEST_FIRST)
        self.scores = scores if weight is Weight.HEAVY else scores.filter(cards__lte=weight.most_cards)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Standing]:
        return self._counted_on(self._in_full(self.scores).iterator(2000), position=1, rank=1)

    @overload
    def __getitem__(self, which: int) -> Standing: ...
    @overload
    def __getitem__(self, which: slice) -> list[Standing]: ...
    def __getitem__(self, which: int | slice) -> Standing | list[Standing]:
        if isinstance(which, int):
            return self[which : which + 1][0]
        # The rows that are skipped are passed in the index, with no join.
        scores = self._of_climbs(self.scores.values_list("climb", flat=True)[which])
        if not scores:
            return []
        first, position = scores[0], (which.start or 0) + 1
        level = self.scores.filter(points=first.points, wins=first.wins, climb__lt=first.climb_id)
        return list(self._counted_on(scores, position=position, rank=position - level.count() if position > 1 else 1))

    def rows_of(self, entries: Iterable[Any]) -> list[Standing]:
        """The rows of some entries, by their ids, best first. Together they count through the table at most once."""
        climbs = self.summit.league.climbs.filter(entry__in=list(entries)).values_list("pk", flat=True)
        return self._counted_down_to(self._of_climbs(climbs))

    def best_rows_of(self, entries: Container[Any], *, most: int) -> list[Standing]:
        """Like `rows_of`, for many entries: it reads down the table once, until it has enough."""
        places: dict[int, dict[str, int]] = {}
        last, rank = None, 1
        line = self.scores.values_list("climb", "climb__entry", "points", "wins")
        for position, (climb, entry, *sums) in enumerate(line.iterator(2000), 1):
            if sums != last:
                last, rank = sums, position
            if entry in entries:
                places[climb] = {"position": position, "rank": rank}
                if len(places) == most:
                    break
        return [self._row(score, **places[score.climb_id]) for score in self._of_climbs(places) if score.climb.entry]

    def best_leader(self) -> Standing | None:
        leaders = [score for score in self._of_climbs(self._seats) if score.climb.entry_id]
        return next(iter(self._counted_down_to(leaders[:1])), None)

    def fill_in(self, entries: Sequence[Entry]) -> None:
        """Give each entry its `place` from this very table."""
        rows = {row.pk: row for row in self.rows_of(entry.pk for entry in entries)} if entries else {}
        for entry in entries:
            entry.summit_place = rows.get(entry.pk)

    @cached_property
    def _size(self) -> int:
        return self.scores.count()

    @cached_property
    def _seats(self) -> dict[int, Weight]:
        return {climb: Weight(weight) for climb, weight in self.summit.seats.values_list("climb", "weight")}

    def _of_climbs(self, climbs: Iterable[int]) -> list["Score"]:
        # Sorted here, or the database might walk the whole table's index for the order.
        scores = self._in_full(self.scores.filter(climb__in=list(climbs)).order_by())
        return sorted(scores, key=lambda score: (-score.points, -score.wins, score.climb_id))

    def _in_full(self, scores: QuerySet["Score"]) -> QuerySet["Score"]:
        scores = scores.select_related("climb__entry__bot", "climb__entry__membership__user")
        if self.weight is not Weight.HEAVY or not (day := self.summit.league.moved_on):
            return scores
        earlier = HistoryPoint.objects.filter(
            entry=OuterRef("climb__entry"), entered_at=OuterRef("climb__entry__entered_at"), day__lt=day
        )
        return scores.annotate(earlier_rank=Subquery(earlier.order_by("-day").values("rank")[:1]))

    def _counted_down_to(self, scores: list["Score"]) -> list[Standing]:
        rows, uncounted, ahead = [], self.scores, 0
        for score in scores:
            level = Q(points=score.points, wins=score.wins)
            between = uncounted.filter(points__gte=score.points).aggregate(
                higher=Count("points", filter=Q(points__gt=score.points)),
                more_wins=Count("points", filter=Q(points=score.points, wins__gt=score.wins)),
                earlier=Count("points", filter=level & Q(climb__lt=score.climb_id)),
            )
            ahead += between["higher"]
            uncounted = self.scores.filter(points__lte=score.points)
            rank = ahead + between["more_wins"] + 1
            if score.climb.entry:
                rows.append(self._row(score, position=rank + between["earlier"], rank=rank))
        return rows

    def _counted_on(self, scores: Iterable["Score"], *, position: int, rank: int) -> Iterator[Standing]:
        last = None
        for place, score in enumerate(scores, position):
            if last and (score.points, score.wins) != (last.points, last.wins):
                rank = place
            last = score
            if score.climb.entry:
                yield self._row(score, position=place, rank=rank)

    def _row(self, score: "Score", *, position: int, rank: int) -> Standing:
        climb = score.climb
        assert climb.entry_id
        row = Standing(
            entry_id=climb.entry_id,
            league_id=climb.league_id,
            contender_id=climb.contender_id,
            wins=score.wins,
            draws=score.draws,
            opponents=len(GUARDS) + len(self._seats),
            estimates=score.estimates,
            cards=score.cards,
            position=position,
            rank=rank,
        )
        Standing.entry.field.set_cached_value(row, climb.entry)  # Assigning it would make this the entry's stored row.
        if self.weight is Weight.HEAVY:
            row.earlier_rank = getattr(score, "earlier_rank", None) or climb.first_rank
        row.trial, row.seat, row.table = climb.trial.score, self._seats.get(climb.pk), self
        return row
