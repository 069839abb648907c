"""Entering a bot, and an entry's own pages."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues import charts, services
from leagues.access import acts_as_staff, require_organiser, visible_entry, visible_league
from leagues.forms import EnterForm
from leagues.jobs import is_stuck
from leagues.ladder import rivals
from leagues.offers import offers_in_league
from leagues.summit.duels import known_guards
from leagues.summit.wall import wall_of
from robots.engine import GUARDS
from robots.engine.guards import GUARD_LINES
from tablebots.accounts.visitors import signed_in
from tablebots.bots.access import own_version
from tablebots.kit.given_names import built_in_name
from tablebots.kit.wording import say

OPPONENTS_SHOWN = 5
POINTS_SHOWN = 120


@login_required
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    league, player = visible_league(request, slug), signed_in(request)
    form = EnterForm(request.POST or None)
    if not form.is_valid():
        context = {"league": league, "tab": "standings", "offers": offers_in_league(league, player)}
        return render(request, "leagues/enter.html", context)
    version = own_version(request, form.cleaned_data["version"])
    replacing = league.entries.owned_by(player).filter(pk=form.cleaned_data["replacing"]).first()
    entry = services.enter_league(league=league, version=version, player=player, replacing=replacing)
    messages.success(request, _("%(bot)s is in!") % {"bot": entry.name})
    return redirect(league)


def version_panel(request: HttpRequest, id: UUID) -> HttpResponse:
    return render(request, "leagues/version_panel.html", {"version": own_version(request, id)})


def entry(request: HttpRequest, id: UUID) -> HttpResponse:
    entry = visible_entry(request, id)
    points = list(entry.history.order_by("-entered_at", "-day")[:POINTS_SHOWN])[::-1]
    opponents = [] if entry.league.is_summit else rivals.opponents(entry)  # A summit's are on the wall.
    best = opponents[: min(OPPONENTS_SHOWN, (len(opponents) + 1) // 2)]
    matchups = rivals.with_entries(best + opponents[len(best) :][::-1][:OPPONENTS_SHOWN])
    best_ids = {rival for rival, _odds in best}
    context = {
        "league": entry.league,
        "entry": entry,
        "is_mine": entry.player == request.user,
        "renames_everywhere": entry.player and (entry.player.is_pupil or acts_as_staff(entry.league, request.user)),
        "shows_cards": entry.shows_cards_to(request.user),
        # The cards' own page has the names that this league has replaced.
        "cards_here": entry.is_renamed and entry.player != request.user,
        "stuck": entry.place is None and is_stuck(entry),
        "grid_page": (entry.place.position - 1) // rivals.GRID_SIDE + 1 if entry.place else None,
        "wall": wall_of(entry),
        "points": points,
        "score_chart": charts.score_chart(points) if points else None,
        "rank_chart": charts.rank_chart(points) if points else None,
        "best": [matchup for matchup in matchups if matchup.rival.pk in best_ids],
        "worst": [matchup for matchup in matchups if matchup.rival.pk not in best_ids],
    }
    return render(request, "leagues/entry.html", context)


def duel(request: HttpRequest, id: UUID, rival: UUID) -> HttpResponse:
    ours, theirs = visible_entry(request, id), visible_entry(request, rival)
    if ours.league_id != theirs.league_id:
        raise Http404
    context = {
        "league": ours.league,
        "ours": ours,
        "theirs": theirs,
        "their_look": theirs.look,
        "odds": rivals.odds_against(ours, theirs.contender_id),
    }
    return render(request, "leagues/duel.html", context | {"tab": "grid", "their_name": theirs.name})


def guard_duel(request: HttpRequest, id: UUID, guard: str) -> HttpResponse:
    ours = visible_entry(request, id)
    if guard not in GUARDS:
        raise Http404
    contender = known_guards().get(guard)
    context = {
        "league": ours.league,
        "tab": "guards",
        "ours": ours,
        "their_name": built_in_name(guard),
        "their_look": guard,
        "odds": rivals.odds_against(ours, contender) if contender else None,
        "line": say(GUARD_LINES[guard]),
        "program": GUARDS[guard],
    }
    return render(request, "leagues/duel.html", context)


@require_POST
def rename(request: HttpRequest, id: UUID) -> HttpResponse:
    entry = visible_entry(request, id)
    require_organiser(entry.league, request.user)
    name, as_staff = request.POST.get("name", ""), acts_as_staff(entry.league, request.user)
    return redirect(services.rename_entry(entry=entry, name=name, as_staff=as_staff))


@require_POST
@login_required
def take_off(request: HttpRequest, id: UUID) -> HttpResponse:
    entry = visible_entry(request, id)
    services.take_off(entry=entry, by=signed_in(request))
    messages.success(request, _("%(bot)s is off the ladder.") % {"bot": entry.name})
    return redirect(entry.league)
