"""The results on a tournament's page: the podium, and the bracket, heats or crosstable."""

from functools import partial
from typing import Any

from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import get_language

from leagues.tournaments.rules.formats import Format
from leagues.tournaments.scoresheet import Scoresheet
from tablebots.kit.paging import page_of

ROWS_ON_A_PAGE = 64
KEPT_SECONDS = 600


def results_html(request: HttpRequest, sheet: Scoresheet) -> str:
    """Once a tournament is over, only its names and looks can change. So it is drawn once for each set of those."""
    if not sheet.tournament.is_over:
        return _draw(request, sheet)
    entrants, viewer = sheet.entrants.values(), request.user.pk
    names = [(each.bot_name, each.look, each.player_name, each.player_id == viewer) for each in entrants]
    key = make_template_fragment_key("results", [request.get_full_path(), get_language(), names])
    html = caches["large"].get_or_set(key, partial(_draw, request, sheet), KEPT_SECONDS)
    assert isinstance(html, str)
    return html


def _draw(request: HttpRequest, sheet: Scoresheet) -> str:
    tournament = sheet.tournament
    rows: list[Any] = sheet.table or sheet.placings or list(sheet.entrants.values())
    page = page_of(request, rows, size=ROWS_ON_A_PAGE)
    context = {"tournament": tournament, "sheet": sheet, "page": page, "rounds": sheet.round_titles}
    if sheet.table:
        context["crosstable"] = [(row, sheet.cells(row)) for row in page]
    if tournament.rules is Format.MELEE:
        numbers = range(tournament.round, max(tournament.round - 2, 0), -1)
        context["stages"] = [(sheet.title(number), sheet.cards(number)) for number in numbers]
    return render_to_string("tournaments/parts/results.html", context, request)
