"""Fetching the party's things for a request. What the caller may not see is a 404."""

from datetime import timedelta
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from tablebots.party.models import Game, Group, Player, Team

SCREEN_LINK_LIFE = timedelta(hours=12)  # Counted from the game's last change.


def shared_group(request: HttpRequest, id: UUID) -> Group:
    return get_object_or_404(Group.objects.visible_to(request.user), pk=id)


def shared_game(request: HttpRequest, id: UUID) -> Game:
    return get_object_or_404(Game.objects.visible_to(request.user).in_full(), pk=id)


def shared_player(request: HttpRequest, id: UUID) -> Player:
    return get_object_or_404(Player, pk=id, group__in=Group.objects.visible_to(request.user))


def shared_team(request: HttpRequest, id: UUID) -> Team:
    return get_object_or_404(Team, pk=id, group__in=Group.objects.visible_to(request.user))


def game_on_screen(code: str) -> Game:
    """The game that a second screen may follow without an account."""
    live = Game.objects.filter(without_box=True, changed_at__gte=timezone.now() - SCREEN_LINK_LIFE)
    return get_object_or_404(live.in_full(), screen_code=code.lower())
