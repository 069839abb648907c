"""Tables as CSV files."""

from collections.abc import Iterable

from django.http import HttpResponse

from leagues.models import FinalStanding, League, Season, Standing
from tablebots.kit.downloads import csv_download

HEADINGS = ["rank", "bot", "player", "score", "win", "draw", "loss", "exact"]


def standings_csv(league: League) -> HttpResponse:
    return _csv(league.standings.shown(), f"{league.slug}.csv")


def season_csv(season: Season) -> HttpResponse:
    return _csv(season.rows(), f"{season.league.slug}-season-{season.number}.csv")


def _csv(table: Iterable[Standing | FinalStanding], filename: str) -> HttpResponse:
    rows: list[list[object]] = [[*HEADINGS]]
    for row in table:
        chances = [None if chance is None else round(chance, 12) for chance in (row.score, row.win, row.draw, row.loss)]
        rows.append([row.rank, row.bot_name, row.player_name, *chances, row.exact])
    return csv_download(rows, filename=filename)
