"""What happened to a player's bots since their last visit."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from leagues.models import Entry, FinalStanding, League, Standing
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
class News:
    placings: list[Entrant]
    seasons: list[FinalStanding]
    moves: list[Move]

    def __bool__(self) -> bool:
        return bool(self.placings or self.seasons or self.moves)


def read_news(*, player: User) -> News:
    """The news, newest first. It is news until the visit in which it was shown has ended."""
    standings, visit = _standings(player), _visit(player)
    leagues, since = League.objects.visible_to(player), visit.earlier_seen_at
    placings = player.entrants.filter(tournament__league__in=leagues, tournament__announced_at__gt=since)
    placings = placings.with_names().select_related("tournament__league").order_by("-tournament__announced_at", "rank")
    seasons = player.final_standings.filter(season__league__in=leagues, season__closed_at__gt=since)
    seasons = seasons.select_related("season__league").order_by("-season__closed_at", "rank")
    moves = [Move(row.entry, row.rank, visit.earlier_ranks.get(str(row.pk))) for row in standings]
    moved = [move for move in moves if move.rank != move.earlier_rank]
    return News(list(placings[:MOST_OF_A_KIND]), list(seasons[:MOST_OF_A_KIND]), moved[:MOST_OF_A_KIND])


def note_visit(*, player: User) -> None:
    """The player has been shown their news."""
    visit = _visit(player)
    columns = {
        "seen_at": timezone.now(),
        "ranks": {str(row.pk): row.rank for row in _standings(player)},
        "earlier_seen_at": visit.earlier_seen_at,
        "earlier_ranks": visit.earlier_ranks,
    }
    Visit.objects.update_or_create(player=player, defaults=columns)


def _standings(player: User) -> list[Standing]:
    entries = Entry.objects.owned_by(player).in_full().best_first()
    return [entry.place for entry in entries if entry.place]


def _visit(player: User) -> Visit:
    """The one that is going on or starting now. It is not saved."""
    visit = Visit.objects.filter(player=player).first()
    if visit is None:
        return Visit(player=player, earlier_seen_at=player.date_joined)
    if timezone.now() - visit.seen_at > VISIT_GAP:
        visit.earlier_seen_at, visit.earlier_ranks = visit.seen_at, visit.ranks
    return visit
