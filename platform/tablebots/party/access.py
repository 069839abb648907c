"""Fetching the party's things for a request. What the caller may not see is a 404."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework.permissions import SAFE_METHODS, BasePermission

from tablebots.accounts.guessing import INVITATIONS
from tablebots.accounts.models import User, Visitor
from tablebots.accounts.tablets import tablet_of
from tablebots.accounts.visitors import address, maker_of, visitor_of
from tablebots.party.models import Game, Games, Group, Groups, Player, Team

SCREEN_LINK_LIFE = timedelta(hours=12)  # Counted from the game's last change. So is the link for players' phones.


def _may_have_games(request: HttpRequest) -> bool:
    return request.user.is_authenticated or visitor_of(request) is not None


class PlayerOrVisitor(BasePermission):
    """For what a visitor may do with the games that they have started."""

    def has_permission(self, request: HttpRequest, view: Any) -> bool:
        return _may_have_games(request)


def player_or_visitor(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The same, for a page."""

    @wraps(view)
    def checked(request: HttpRequest, **parts: Any) -> HttpResponse:
        return (view if _may_have_games(request) else login_required(view))(request, **parts)

    return checked


def starter(request: HttpRequest) -> User | Visitor:
    """Who starts a game. Someone with no account becomes a visitor."""
    maker = maker_of(request, making=True)
    by = maker.user or maker.visitor
    assert by
    return by


def open_groups(request: HttpRequest) -> Groups:
    """Each tap counts as making something, so a visitor who is playing is not asked who they are."""
    visitor = maker_of(request, making=request.method not in SAFE_METHODS and _may_have_games(request)).visitor
    return Group.objects.filter(visitor=visitor) if visitor else Group.objects.visible_to(request.user)


def shared_group(request: HttpRequest, id: UUID) -> Group:
    return get_object_or_404(open_groups(request), pk=id)


def shared_game(request: HttpRequest, id: UUID) -> Game:
    return get_object_or_404(Game.objects.in_full(), pk=id, group__in=open_groups(request))


def shared_player(request: HttpRequest, id: UUID) -> Player:
    return get_object_or_404(Player, pk=id, group__in=open_groups(request))


def shared_team(request: HttpRequest, id: UUID) -> Team:
    return get_object_or_404(Team, pk=id, group__in=open_groups(request))


def _live_games() -> Games:
    return Game.objects.filter(without_box=True, changed_at__gte=timezone.now() - SCREEN_LINK_LIFE).in_full()


def game_on_screen(code: str) -> Game:
    """The game that a second screen may follow without an account."""
    return get_object_or_404(_live_games(), screen_code=code.lower())


def invited_game(request: HttpRequest, code: str) -> Game:
    """The game in which the holder of this code may take a seat."""
    find = _live_games().filter(phone_code=code.lower()).first
    guesser = request.user if isinstance(request.user, User) else tablet_of(request)
    if game := INVITATIONS.open(find, guesser=guesser, address=address(request)):
        return game
    raise Http404


def seated_game(request: HttpRequest, code: str) -> Game:
    """The game in which this browser has a seat. To any other browser, a right code looks like a wrong one."""
    return get_object_or_404(_live_games(), phone_code=code.lower(), seats__phone=tablet_of(request))
