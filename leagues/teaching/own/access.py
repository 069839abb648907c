"""Fetching an own mission for its organisers. Players reach one through `shelf.find_own`."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from leagues.access import organised_league
from leagues.models import League
from leagues.teaching.models import OwnMission
from tablebots.accounts.models import Viewer
from tablebots.kit.refusals import Refusal


def written_mission(request: HttpRequest, slug: str, mission: str) -> OwnMission:
    return get_object_or_404(organised_league(request, slug).own_missions, slug=mission)


def classes_of(user: Viewer) -> QuerySet[League]:
    return League.objects.organised_by(user).filter(visibility=League.Visibility.PRIVATE).order_by("name", "pk")


def class_to_copy_to(user: Viewer, slug: str) -> League:
    if league := next((league for league in classes_of(user) if league.slug == slug), None):
        return league
    raise Refusal(_("Choose one of your own classes."), code="no-such-class", field="league")
