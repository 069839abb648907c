"""The pages that belong to no app."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tablebots.accounts.visitors import maker_of
from tablebots.bots.models import Bot
from tablebots.missions.journey import Journey

HOME_BOTS = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    bots = Bot.objects.visible_to(request.user).as_tiles()[:HOME_BOTS]
    return render(request, "site/home.html", {"bots": bots, "journey": Journey(maker_of(request))})


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")
