"""The ladder, the head-to-head grid and the projector view."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.access import visible_league
from leagues.ladder import rivals
from leagues.ladder.closing import current_season
from leagues.ladder.standings import pending
from leagues.models import League
from tablebots.kit.paging import page_of
from tablebots.kit.search import first_filled, matching, searched

WAITING_SHOWN = 12
PROJECTOR_ROWS = 36  # A whole class, and the house bots.


def ladder(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    context = _progress(request, league)
    query = searched(request)
    bot = first_filled("entry__alias", "entry__bot__name")
    player = first_filled(*(f"entry__membership__{name}" for name in ("alias", "user__nickname", "user__username")))
    table = matching(league.standings.shown(), query, within=[bot, player])
    context |= {
        "tab": "standings",
        "season": current_season(league),
        "query": query,
        "page": page_of(request, table),
        "mine": league.entries.owned_by(request.user).with_places().best_first(),
    }
    return render(request, "leagues/standings.html", context)


def projector(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    context = _progress(request, league) | {"rows": list(league.standings.shown()[:PROJECTOR_ROWS])}
    return render(
        request,
        "leagues/projector_table.html" if "HX-Request" in request.headers else "leagues/projector.html",
        context,
    )


def grid(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    rows, columns = (
        page_of(request, league.standings.shown(), size=rivals.GRID_SIDE, parameter=side)
        for side in ("rows", "columns")
    )
    context = {
        "league": league,
        "tab": "grid",
        "rows": rows,
        "columns": columns,
        "grid": rivals.grid(list(rows), list(columns)),
    }
    return render(request, "leagues/grid.html", context)


def _progress(request: HttpRequest, league: League) -> dict[str, Any]:
    unscored = pending(league)
    waiting = league.entries.visible_to(request.user).waiting().with_names().order_by("entered_at")
    return {"league": league, "pending": unscored, "waiting": waiting[:WAITING_SHOWN] if unscored else []}
