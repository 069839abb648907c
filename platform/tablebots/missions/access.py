from django.http import Http404, HttpRequest

from robots.missions import MISSIONS
from tablebots.accounts.visitors import maker_of
from tablebots.missions.added import Playable, find_added
from tablebots.missions.models import Progress


def visible_mission(request: HttpRequest, slug: str) -> Playable:
    # An address lets only slugs through, but a query can hold anything.
    found = MISSIONS.get(slug) or (find_added(request.user, slug) if slug.isascii() and slug.isprintable() else None)
    if found is None:
        raise Http404
    return found


def own_progress(request: HttpRequest, mission: Playable) -> Progress | None:
    return Progress.objects.visible_to(maker_of(request)).filter(mission=mission.slug).first()
