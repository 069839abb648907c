"""A league's seasons."""

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues import services
from leagues.access import organised_season, require_organiser, visible_league, visible_season
from leagues.forms import SeasonForm
from leagues.ladder.closing import current_season
from leagues.models import FinalStanding
from tablebots.accounts.visitors import signed_in
from tablebots.kit.paging import page_of
from tablebots.kit.refusals import shown_on

PODIUM = FinalStanding.objects.filter(position__lte=3).select_related("player").order_by("position")


def seasons(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    season = current_season(league)
    with timezone.override(league.zone):
        form = SeasonForm(request.POST or None, initial={"name": season.name, "closes_at": season.closes_at})
        if request.method == "POST":
            require_organiser(league, request.user)
        if form.is_valid():
            with shown_on(form):
                services.plan_season(season=season, **form.cleaned_data)
                messages.success(request, _("The season is saved."))
                return redirect("leagues:seasons", slug)
        closed = league.seasons.exclude(closed_at=None).order_by("-number")
        page = page_of(request, closed.prefetch_related(Prefetch("table", PODIUM, to_attr="podium")), size=12)
        context = {"league": league, "tab": "seasons", "season": season, "form": form, "page": page}
        return render(request, "leagues/seasons.html", context)


def season(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    season = visible_season(request, slug, number)
    if not season.closed_at:
        return redirect(season.league)
    context = {"league": season.league, "tab": "seasons", "season": season, "page": page_of(request, season.rows())}
    with timezone.override(season.league.zone):
        return render(request, "leagues/season.html", context)


@require_POST
def close(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    season = services.close_season(season=organised_season(request, slug, number), organiser=signed_in(request))
    return redirect(season) if season.closed_at else redirect("leagues:seasons", slug)
