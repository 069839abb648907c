"""The tables' CSV files as pages offer them: in the reader's language, unlike the API's."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from leagues.access import visible_league, visible_season
from leagues.exports import season_csv, standings_csv
from leagues.weights import weight_asked


@require_safe
def ladder(request: HttpRequest, slug: str) -> HttpResponse:
    return standings_csv(visible_league(request, slug), weight_asked(request))


@require_safe
def season(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    return season_csv(visible_season(request, slug, number), weight_asked(request))
