"""What happened to a player's bots since their last visit."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from leagues.models import Entry, FinalStanding, League
from leagues.tournaments.models import Entrant, Visit
from tablebots.accounts.models import User

VISIT_GAP = timedelta(minutes=30)
"""Looks at the home page that are closer than this are one visit, so reloading loses no news."""
MOST_OF_A_KIND = 10


@dataclass(frozen=True)
class Move:
    entry: Entry
    rank: int
    earlier_rank: int | None


@dataclass(frozen=True)
class SeatChange:
    entry: Entry
    won: bool


@dataclass(frozen=True)
class News:
    placings: list[Entrant]
    seasons: list[FinalStanding]
    moves: list[Move]
    seats: list[SeatChange]

    def __bool__(self) -> bool:
        return bool(self.placings or self.seasons or self.moves or self.seats)


def read_news(*, player: User) -> News:
    """The news, newest first. It is news until the visit in which it was shown has ended."""
    entries, visit = _entries(player), _visit(player)
    leagues, since = League.objects.visible_to(player), visit.earlier_seen_at
    placings = player.entrants.filter(tournament__league__in=leagues, tournament__announced_at__gt=since)
    placings = placings.with_names().select_related("tournament__league").order_by("-tournament__announced_at", "rank")
    seasons = player.final_standings.filter(season__league__in=leagues, season__closed_at__gt=since)
    seasons = seasons.select_related("season__league").order_by("-season__closed_at", "rank")
    moves = [Move(one, one.place.rank, visit.earlier_ranks.get(str(one.pk))) for one in entries if one.place]
    moved = [move for move in moves if move.rank != move.earlier_rank]
    seats = _seat_changes(entries, visit)
    return News(list(placings[:MOST_OF_A_KIND]), list(seasons[:MOST_OF_A_KIND]), moved[:MOST_OF_A_KIND], seats)


def note_visit(*, player: User) -> None:
    """The player has been shown their news."""
    entries, visit = _entries(player), _visit(player)
    seated = _seated(entries, visit)
    columns = {
        "seen_at": timezone.now(),
        "ranks": {str(entry.pk): entry.place.rank for entry in entries if entry.place},
        "seated": sorted(seated),
        "reseated": sorted(_reseated(entries, visit, seated)),
        "earlier_seen_at": visit.earlier_seen_at,
        "earlier_ranks": visit.earlier_ranks,
    }
    Visit.objects.update_or_create(player=player, defaults=columns)


def _entries(player: User) -> list[Entry]:
    return list(Entry.objects.owned_by(player).in_full().best_first())


def _seat_changes(entries: list[Entry], visit: Visit) -> list[SeatChange]:
    """A player holds one seat in a league, so one that passes to another of their bots is no loss."""
    seated = _seated(entries, visit)
    reseated = _reseated(entries, visit, seated)
    kept_in = {entry.league_id for entry in entries if str(entry.pk) in seated}
    changes = [SeatChange(entry, won=str(entry.pk) in seated) for entry in entries if str(entry.pk) in reseated]
    return [change for change in changes if change.won or change.entry.league_id not in kept_in]


def _seated(entries: list[Entry], visit: Visit) -> set[str]:
    """A leader whose new version is being scored, or is waiting for the next set of leaders, has lost nothing yet."""

    def sits(entry: Entry) -> bool:
        if entry.place and entry.place.leader:
            return True
        return str(entry.pk) in visit.seated and (not entry.place or entry.league.summits.coming() is not None)

    return {str(entry.pk) for entry in entries if entry.league.is_summit and sits(entry)}


def _reseated(entries: list[Entry], visit: Visit, seated: set[str]) -> set[str]:
    on_summits = {str(entry.pk) for entry in entries if entry.league.is_summit}
    return on_summits & {*visit.reseated, *seated.symmetric_difference(visit.seated)}


def _visit(player: User) -> Visit:
    """The one that is going on or starting now. It is not saved."""
    visit = Visit.objects.filter(player=player).first()
    if visit is None:
        return Visit(player=player, earlier_seen_at=player.date_joined)
    if timezone.now() - visit.seen_at > VISIT_GAP:
        visit.earlier_seen_at, visit.earlier_ranks, visit.reseated = visit.seen_at, visit.ranks, []
    return visit
