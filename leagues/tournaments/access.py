"""Fetching a tournament, a match or a schedule for a request. What the caller may not see is a 404."""

from dataclasses import dataclass
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from leagues.access import require_organiser
from leagues.tournaments.models import Match, Schedule, Tournament
from leagues.tournaments.rules.matches import play_game
from robots.engine import Game
from tablebots.accounts.models import Viewer
from tablebots.bots.models import BotVersion
from tablebots.kit.story import Seat


def visible_tournament(request: HttpRequest, id: UUID) -> Tournament:
    return get_object_or_404(Tournament.objects.visible_to(request.user).select_related("league"), pk=id)


def tournament_with_results(request: HttpRequest, id: UUID) -> Tournament:
    tournament = visible_tournament(request, id)
    if not tournament.shows_results_to(request.user):
        raise Http404
    return tournament


def organised_tournament(request: HttpRequest, id: UUID) -> Tournament:
    tournament = visible_tournament(request, id)
    require_organiser(tournament.league, request.user)
    return tournament


def visible_schedule(request: HttpRequest, id: UUID) -> Schedule:
    return get_object_or_404(Schedule.objects.visible_to(request.user).select_related("league"), pk=id)


def organised_schedule(request: HttpRequest, id: UUID) -> Schedule:
    schedule = visible_schedule(request, id)
    require_organiser(schedule.league, request.user)
    return schedule


def played_match(request: HttpRequest, id: UUID, round: int, slot: int) -> Match:
    return get_object_or_404(tournament_with_results(request, id).matches.exclude(decider=""), round=round, slot=slot)


@dataclass(frozen=True)
class Replay:
    seats: list[Seat]
    game: Game


def replay_of(match: Match, number: int, viewer: Viewer | None) -> Replay:
    """Game `number`, from 1. Without a viewer it is for a whole room, and shows nobody's cards."""
    if not 1 <= number <= len(match.winners):
        raise Http404
    entrants = match.tournament.entrants.with_names().defer(None).filter(seeding__in=match.lineup)
    open_versions = BotVersion.objects.visible_to(viewer) if viewer else BotVersion.objects.none()
    shown = set(entrants.filter(version__in=open_versions).values_list("seeding", flat=True))
    seats = {
        entrant.seeding: Seat(entrant.bot_name, entrant.program, entrant.seeding in shown, entrant.look)
        for entrant in entrants
    }
    seated = [seats[seeding] for seeding in match.lineup]
    return Replay(seated, play_game([seat.program for seat in seated], match.seeds, number - 1))
