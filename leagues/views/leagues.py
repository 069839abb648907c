"""Finding, founding and running leagues."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues import services
from leagues.access import organised_league
from leagues.forms import JoinForm, NewLeagueForm, SettingsForm
from leagues.models import OPEN_SLUG, SUMMIT_SLUG, League
from leagues.models.leagues import BUILT_IN_NAMES
from tablebots.accounts.visitors import signed_in
from tablebots.kit.paging import page_of
from tablebots.kit.refusals import shown_on
from tablebots.kit.search import matching, searched, translated

LEAGUES_PER_PAGE = 24


def overview(request: HttpRequest) -> HttpResponse:
    leagues = League.objects.visible_to(request.user).annotate(size=Count("entries"))
    mine = list(leagues.joined_by(request.user).exclude(slug=SUMMIT_SLUG).order_by("-pk"))
    if mine and signed_in(request).is_pupil:
        return redirect(mine[0])
    query = searched(request)
    summit = None if query else leagues.filter(slug=SUMMIT_SLUG).first()
    others = leagues.exclude(pk__in=[league.pk for league in (*mine, summit) if league])
    others = others.alias(built_in=Q(slug=OPEN_SLUG)).order_by("-built_in", "-size", "pk")
    named = matching(others, query, within=["name", translated("slug", BUILT_IN_NAMES)])
    page = page_of(request, named, size=LEAGUES_PER_PAGE)
    context = {"summit": summit, "mine": mine, "page": page, "query": query, "form": JoinForm()}
    return render(request, "leagues/overview.html", context)


@login_required
def found(request: HttpRequest) -> HttpResponse:
    form = NewLeagueForm(request.POST or None, initial={"time_zone": settings.TIME_ZONE})
    if form.is_valid():
        with shown_on(form):
            league = services.found_league(founder=signed_in(request), **form.cleaned_data)
            messages.success(request, _("Your league is ready. Now invite its players."))
            return redirect("leagues:members", league.slug)
    return render(request, "leagues/found.html", {"form": form})


def change(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request, slug)
    form = SettingsForm(request.POST or None, league=league)
    if form.is_valid():
        with shown_on(form):
            renamed = "name" in form.changed_data
            services.change_league(league=league, by=signed_in(request), new_address=renamed, **form.changes)
            messages.success(request, _("The settings are saved."))
            return redirect(league)
        league.refresh_from_db()
    pupils = league.memberships.filter(user__is_pupil=True).count()
    context = {"league": league, "tab": "settings", "form": form, "pupils": pupils}
    return render(request, "leagues/settings.html", context)


@require_POST
def change_code(request: HttpRequest, slug: str) -> HttpResponse:
    services.change_join_code(league=organised_league(request, slug))
    messages.success(request, _("Here is the new code. The old one no longer works."))
    return redirect("leagues:members", slug)


@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    services.delete_league(league=organised_league(request, slug))
    messages.success(request, _("The league is deleted."))
    return redirect("leagues:list")
