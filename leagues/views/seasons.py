"""A league's seasons."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues import services
from leagues.access import organised_season, require_organiser, visible_league, visible_season
from leagues.forms import SeasonForm
from leagues.ladder.closing import current_season
from leagues.models import FinalStanding, League, Season
from leagues.trophies import LAST_PLACE_WITH_A_TROPHY
from leagues.weights import weight_asked
from robots.engine import HOUSE_BOTS, Weight
from tablebots.accounts.visitors import signed_in
from tablebots.kit.names import name_key
from tablebots.kit.paging import page_of
from tablebots.kit.refusals import shown_on

MOST_ON_A_CARD = 6  # Any number of equals can share a place.


def seasons(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    season = current_season(league)
    if request.method == "POST":
        require_organiser(league, request.user)
    with timezone.override(league.zone):
        initial = {"number": season.number, "name": season.name, "closes_at": season.closes_at}
        form = SeasonForm(request.POST or None, initial=initial)
        if form.is_bound and form["number"].data not in (None, "", str(season.number)):
            message = _("That season has ended, so nothing was saved. Save again only if you mean %(season)s.")
            messages.error(request, message % {"season": season.title})
            form = SeasonForm(request.POST.dict() | {"number": season.number, "initial-name": season.name})
        elif form.is_valid():
            with shown_on(form):
                name, closes_at = form.cleaned_data["name"], form.cleaned_data["closes_at"]
                services.plan_season(season=season, name=name, closes_at=closes_at)
                messages.success(request, _("The season is saved."))
                return redirect("leagues:seasons", slug)
        return _seasons_page(request, season, form)


def season(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    season = visible_season(request, slug, number)
    if not season.closed_at:
        return redirect(season.league)
    weighed = season.rows().values_list("cards", flat=True).first() is not None  # Release 0.1.0 kept no card counts.
    weight = weight_asked(request) if weighed else Weight.HEAVY
    by_weight = season.scoring == League.Scoring.SUMMIT
    page = page_of(request, season.rows(weight))
    house_bots = (row.in_table(weight) for row in season.rows(weight).filter(is_house=True))
    context = {
        "league": season.league,
        "tab": "seasons",
        "season": season,
        "weighed": weighed,
        "weight": weight,
        "trophies": by_weight or weight is Weight.HEAVY,
        "trophy_weight": weight if by_weight else "",
        "page": page,
        "rows": [row.in_table(weight) for row in page],
        "house_bots": [row for row in house_bots if row.rank <= LAST_PLACE_WITH_A_TROPHY],
    }
    with timezone.override(season.league.zone):
        return render(request, "leagues/season.html", context)


@require_POST
def close(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    season, form = organised_season(request, slug, number), SeasonForm(request.POST)
    form.fields["closes_at"].disabled = True  # It is "now", whatever was typed there.
    form.initial["closes_at"] = season.closes_at
    with timezone.override(season.league.zone):
        if form.is_valid():
            with shown_on(form):
                season = services.close_season(season=season, organiser=signed_in(request), name=form.new_name)
                if form.new_name and name_key(form.new_name) != name_key(season.name):
                    messages.error(request, _("This season had already ended, so it keeps its name."))
                return redirect(season) if season.closed_at else redirect("leagues:seasons", slug)
        return redirect(season) if season.closed_at else _seasons_page(request, season, form)


def _seasons_page(request: HttpRequest, season: Season, form: SeasonForm) -> HttpResponse:
    closed = season.league.seasons.exclude(closed_at=None).order_by("-number")
    page = page_of(request, closed, size=12)
    context = {"league": season.league, "tab": "seasons", "season": season, "form": form, "page": page}
    context["past_seasons"] = [(past, _podiums(past)) for past in page]
    return render(request, "leagues/seasons.html", context)


def _podiums(season: Season) -> list[tuple[str, list[FinalStanding]]]:
    """Of each table that had trophies, with its weight if there were several. Only the top of a table is read."""
    by_weight = season.scoring == League.Scoring.SUMMIT
    podiums = []
    for weight in reversed(Weight) if by_weight else [Weight.HEAVY]:
        top = (row.in_table(weight) for row in season.rows(weight)[: MOST_ON_A_CARD + len(HOUSE_BOTS)])
        if placed := [row for row in top if row.podium_place][:MOST_ON_A_CARD]:
            podiums.append((weight if by_weight else "", placed))
    return podiums
