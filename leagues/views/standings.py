"""The ladder, the head-to-head grid and the projector view."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.access import visible_league
from leagues.ladder import rivals
from leagues.ladder.closing import current_season
from leagues.ladder.standings import pending
from leagues.ladder.tables import rows_named, table_of, waiting_entries, with_places_from
from leagues.models import League
from leagues.models.summit_table import SummitTable
from leagues.spotlight import spotlight_on
from leagues.summit.opponents import leaders_of, meetings
from leagues.weights import weight_asked
from tablebots.accounts.languages import speak_for_class
from tablebots.kit.paging import page_of
from tablebots.kit.search import searched

WAITING_SHOWN = 12
PROJECTOR_ROWS = 36
CLASS_ROWS = 500  # Among which the climbers are looked for.


def ladder(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    context = _progress(request, league)
    query = searched(request)
    table = table_of(league, context["weight"])
    page = page_of(request, rows_named(league, table, query))
    rows, mine = rivals.marked(page, table), league.entries.owned_by(request.user)
    context |= {
        "tab": "standings",
        "season": current_season(league),
        "query": query,
        "page": page,
        "rows": rows,
        "has_estimates": not all(row.exact for row in rows),
        "has_upsets": any(row.beats_rank for row in rows),
        "has_arrows": any(row.movement for row in rows),
        "mine": with_places_from(table, mine.with_places().best_first()) if mine.exists() else [],
    }
    return render(request, "leagues/standings.html", context)


def projector(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    speak_for_class(request, league.language)
    context = _progress(request, league)
    context["is_class"] = is_class = league.is_class
    context["rows"] = rows = list(table_of(league, context["weight"])[: CLASS_ROWS if is_class else PROJECTOR_ROWS])
    context["spotlight"] = spotlight_on(rows) if is_class else None
    return render(
        request,
        "leagues/projector_table.html" if "HX-Request" in request.headers else "leagues/projector.html",
        context,
    )


def grid(request: HttpRequest, slug: str) -> HttpResponse:
    league = visible_league(request, slug)
    table = table_of(league)
    rows = page_of(request, table, size=rivals.GRID_SIDE, parameter="rows")
    context: dict[str, Any] = {"league": league, "tab": "grid", "rows": rows}
    if league.is_summit:
        leaders = leaders_of(table.summit) if isinstance(table, SummitTable) else []
        return render(request, "leagues/summit_grid.html", context | {"grid": meetings(list(rows), leaders)})
    columns = page_of(request, table, size=rivals.GRID_SIDE, parameter="columns")
    context |= {"columns": columns, "grid": rivals.grid(list(rows), list(columns))}
    return render(request, "leagues/grid.html", context)


def _progress(request: HttpRequest, league: League) -> dict[str, Any]:
    unscored = pending(league)
    waiting = waiting_entries(league).visible_to(request.user).with_names().order_by("entered_at")
    changing = bool(unscored) and league.is_summit and league.summits.coming() is not None
    return {
        "league": league,
        "weight": weight_asked(request),
        "pending": unscored,
        "changing": changing,
        "waiting": waiting[:WAITING_SHOWN] if unscored else [],
        "more_waiting": unscored - changing > WAITING_SHOWN,
    }
