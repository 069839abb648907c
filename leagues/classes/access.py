"""Fetching a pupil or their work, for an organiser or for that pupil. To anyone else, neither exists."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from leagues.access import organised_league
from leagues.models import League, Membership
from tablebots.bots.models import BotVersion


def pupils_of(league: League) -> QuerySet[Membership]:
    """In the order in which they were pasted, which is the register's."""
    return league.memberships.filter(user__is_pupil=True, user__is_active=True).select_related("user").order_by("user")


def taught_pupil(request: HttpRequest, slug: str, id: UUID) -> Membership:
    return get_object_or_404(pupils_of(organised_league(request, slug)), pk=id)


def own_class_account(request: HttpRequest) -> Membership:
    return get_object_or_404(
        Membership.objects.select_related("user", "league"), user=request.user, user__is_pupil=True
    )


def versions_of(pupil: Membership) -> QuerySet[BotVersion]:
    return BotVersion.objects.owned_by(pupil.user).select_related("bot", "diagnosis").order_by("-created_at", "-number")


def taught_version(request: HttpRequest, slug: str, id: UUID, version: UUID) -> BotVersion:
    return get_object_or_404(versions_of(taught_pupil(request, slug, id)), pk=version)
