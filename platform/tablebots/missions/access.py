from django.http import Http404, HttpRequest

from robots.missions import MISSIONS, BuiltIn
from tablebots.accounts.visitors import maker_of
from tablebots.missions.models import Progress


def visible_mission(slug: str) -> BuiltIn:
    if slug not in MISSIONS:
        raise Http404
    return MISSIONS[slug]


def own_progress(request: HttpRequest, mission: BuiltIn) -> Progress | None:
    return Progress.objects.visible_to(maker_of(request)).filter(mission=mission.slug).first()
