"""Fetching a bot or a version for a request. What the caller may not see is a 404."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tablebots.bots.models import Bot, BotVersion


def own_bot(request: HttpRequest, id: UUID | None) -> Bot:
    return get_object_or_404(Bot.objects.visible_to(request.user), pk=id)


def own_version(request: HttpRequest, id: UUID) -> BotVersion:
    return get_object_or_404(BotVersion.objects.owned_by(request.user).select_related("bot"), pk=id)


def visible_version(request: HttpRequest, id: UUID) -> BotVersion:
    return get_object_or_404(BotVersion.objects.visible_to(request.user).select_related("bot"), pk=id)
