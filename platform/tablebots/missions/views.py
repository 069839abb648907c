from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tablebots.accounts.visitors import maker_of
from tablebots.missions import playing
from tablebots.missions.access import visible_mission
from tablebots.missions.journey import Journey


@require_safe
def mission_map(request: HttpRequest) -> HttpResponse:
    return render(request, "missions/map.html", {"journey": Journey(maker_of(request))})


@require_safe
def play(request: HttpRequest, slug: str) -> HttpResponse:
    page = playing.page(Journey(maker_of(request)), visible_mission(request, slug))
    return render(request, "missions/play.html", page)
