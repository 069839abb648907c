"""Fetching a class, its pupils and their work for an organiser."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from leagues.access import organised_league
from leagues.models import League, Membership
from leagues.teaching.models import Assignment, Comment
from leagues.teaching.shelf import missions_for
from robots.missions import BuiltIn
from tablebots.accounts.models import User, Viewer
from tablebots.kit.refusals import Refusal


def taught_league(request: HttpRequest, slug: str) -> League:
    """Never a public one, which people join only to play."""
    league = organised_league(request, slug)
    if league.is_public:
        message = _("Work can only be set in a private league. Make this one private first, in its settings.")
        raise Refusal(message, code="public-league", status=409)
    return league


def classes_of(user: Viewer) -> QuerySet[League]:
    """Those that they teach, the newest first."""
    if not isinstance(user, User) or user.is_pupil:
        return League.objects.none()
    return League.objects.organised_by(user).filter(memberships__user__is_pupil=True).distinct().order_by("-created_at")


def players_of(league: League) -> QuerySet[Membership]:
    """Class accounts in the register's order, and then players with accounts of their own. Here, all are pupils."""
    players = league.memberships.filter(role=Membership.Role.PLAYER, user__is_active=True)
    return players.select_related("user").order_by("-user__is_pupil", "user")


def taught_cell(request: HttpRequest, slug: str, id: UUID, mission: str) -> tuple[Membership, BuiltIn]:
    league = taught_league(request, slug)
    if (found := missions_for(league).get(mission)) is None:
        raise Http404
    return get_object_or_404(players_of(league), pk=id), found


def taught_assignment(request: HttpRequest, slug: str, id: UUID) -> Assignment:
    return get_object_or_404(taught_league(request, slug).assignments, pk=id)


def taught_comment(request: HttpRequest, slug: str, id: UUID) -> Comment:
    return get_object_or_404(Comment, pupil__league=taught_league(request, slug), pk=id)


def own_comment(request: HttpRequest, id: UUID) -> Comment:
    return get_object_or_404(Comment.objects.visible_to(request.user), pk=id)
