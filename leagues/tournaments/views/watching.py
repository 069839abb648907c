"""The pages of everyone who can see the league."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_POST, require_safe

from leagues.access import visible_league
from leagues.tournaments import access
from leagues.tournaments.models import Entrant, Tournament
from leagues.tournaments.news import note_visit
from leagues.tournaments.scoresheet import Scoresheet
from leagues.tournaments.slides import Slide, shown_slide
from leagues.tournaments.views.results import ROWS_ON_A_PAGE, results_html
from tablebots.accounts.languages import speak_for_class
from tablebots.accounts.visitors import signed_in
from tablebots.kit.downloads import csv_download
from tablebots.kit.paging import page_of
from tablebots.kit.wording import say

TOURNAMENTS_ON_A_PAGE = 24


@require_safe
def tournaments(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    winners = Prefetch(
        "entrants", Entrant.objects.with_names().filter(podium_place=1).order_by("seeding"), to_attr="winners"
    )
    past = league.tournaments.exclude(ended_at=None).order_by("-starts_at", "pk").prefetch_related(winners)
    context = {
        "league": league,
        "tab": "tournaments",
        "schedules": league.schedules.order_by("created_at"),
        "coming": league.tournaments.unfinished().order_by("starts_at"),
        "page": page_of(request, past, size=TOURNAMENTS_ON_A_PAGE),
    }
    return render(request, "tournaments/list.html", context)


@require_safe
def tournament(request: HttpRequest, id: UUID) -> HttpResponse:
    tournament = access.visible_tournament(request, id)
    context = _context(tournament)
    # A secret is kept from the organiser here too, whose screen may be on the projector.
    if tournament.secret:
        context["slide"] = shown_slide(tournament, request.user)
    elif tournament.size:
        context["results"] = results_html(request, context["sheet"])
    return render(request, "tournaments/tournament.html", context)


@require_safe
def progress(request: HttpRequest, id: UUID) -> HttpResponse:
    """What an unfinished or secret tournament's pages poll. They fetch themselves anew once it has moved on."""
    tournament = access.visible_tournament(request, id)
    moved_on = request.GET.get("seen") != tournament.moment
    return HttpResponse(status=204, headers={"HX-Trigger": "tournament-moved"} if moved_on else {})


@require_safe
def panel(request: HttpRequest, slug: str) -> HttpResponse:
    """The tournaments' corner of the league's projector view, which refreshes itself."""
    return render(request, "tournaments/projector_panel.html", {"league": visible_league(request, slug)})


@require_safe
def one_round(request: HttpRequest, id: UUID, round: int) -> HttpResponse:
    tournament = access.tournament_with_results(request, id)
    if not 1 <= round <= tournament.round:
        raise Http404
    context = _context(tournament)
    sheet = context["sheet"]
    page = page_of(request, sheet.cards(round), size=ROWS_ON_A_PAGE)
    context |= {"round": round, "title": sheet.title(round), "rounds": sheet.round_titles, "page": page}
    return render(request, "tournaments/round.html", context)


@require_safe
def match(request: HttpRequest, id: UUID, round: int, slot: int) -> HttpResponse:
    match = access.played_match(request, id, round, slot)
    context = _context(match.tournament)
    number, card = _number(request, "game", 1), context["sheet"].card(match)
    context |= {
        "match": match,
        "card": card,
        "title": context["sheet"].title(round),
        "number": number,
        "replay": access.replay_of(match, number, request.user),
        "games": [None if winner is None else card.sides[winner] for winner in match.winners],
        "odds": match.odds and list(zip(card.sides, match.odds["wins"], strict=True)),
    }
    return render(request, "tournaments/match.html", context)


@require_safe
def entrant(request: HttpRequest, id: UUID, seeding: int) -> HttpResponse:
    context = _context(access.tournament_with_results(request, id))
    sheet = context["sheet"]
    if seeding not in sheet.entrants:
        raise Http404
    context |= {"entrant": sheet.entrants[seeding], "cards": sheet.cards_of(seeding)}
    if row := next((row for row in sheet.table if row.line.entrant == seeding), None):
        context["line"] = row.line
        context["meetings"] = [(meeting, sheet.entrants.get(meeting.opponent)) for meeting in row.line.meetings]
    return render(request, "tournaments/entrant.html", context)


@require_safe
def results_csv(request: HttpRequest, id: UUID) -> HttpResponse:
    sheet = Scoresheet(access.tournament_with_results(request, id))
    figures = {row.line.entrant: [row.line.points, *row.figures] for row in sheet.table}
    head = [
        _("Rank"),
        _("Bot"),
        _("Player"),
        pgettext("in a tournament", "Seed"),
        *([_("Points"), *sheet.tie_break_names] if figures else []),
    ]
    rows = [
        [entrant.rank, entrant.bot_name, entrant.player_name, entrant.seeding, *figures.get(entrant.seeding, [])]
        for entrant in sheet.placings
    ]
    return csv_download([head, *rows], filename=f"{say(sheet.tournament.name)}.csv")


@require_safe
def projector(request: HttpRequest, id: UUID) -> HttpResponse:
    """One step of the reveal."""
    tournament = access.tournament_with_results(request, id)
    speak_for_class(request, tournament.league.language)
    slide = Slide(tournament, _number(request, "step", 1))
    context: dict[str, Any] = {"tournament": tournament, "league": tournament.league, "slide": slide}
    if slide.is_ready and slide.final and slide.step.game:
        context["replay"] = access.replay_of(slide.final, slide.step.game, None)
        context["score"] = [(side.entrant and side.entrant.player_name, wins) for side, wins in slide.score]
    return render(request, "tournaments/projector.html", context)


@login_required
@require_POST
def news_seen(request: HttpRequest) -> HttpResponse:
    """The home page says so once it is on a screen. A page that was only fetched uses up no news."""
    note_visit(player=signed_in(request))
    return HttpResponse(status=204)


def _context(tournament: Tournament) -> dict[str, Any]:
    sheet = Scoresheet(tournament)
    return {"league": tournament.league, "tab": "tournaments", "tournament": tournament, "sheet": sheet}


def _number(request: HttpRequest, name: str, default: int) -> int:
    try:
        return int(request.GET.get(name, default))
    except ValueError:
        return default
