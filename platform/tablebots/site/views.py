"""The pages that belong to no app."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from leagues.teaching.to_do import to_do
from tablebots.accounts.visitors import maker_of
from tablebots.bots.models import Bot
from tablebots.missions.journey import Journey

HOME_BOTS = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    bots = Bot.objects.visible_to(request.user).as_tiles()[:HOME_BOTS]
    context = {"bots": bots, "journey": Journey(maker_of(request)), "work": to_do(request.user)}
    return render(request, "site/home.html", context)


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")
