"""Tables as CSV files."""

from collections.abc import Iterable

from django.http import HttpResponse

from leagues.ladder.tables import table_of
from leagues.models import FinalStanding, League, Season, Standing
from robots.engine import Scoring, Weight
from tablebots.kit.downloads import csv_download

HEADINGS = ["rank", "bot", "player", "score", "win", "draw", "loss", "exact"]
SUMMIT_HEADINGS = ["cards", "weight", "trial", "leader"]


def standings_csv(league: League, weight: Weight = Weight.HEAVY) -> HttpResponse:
    return _csv(table_of(league, weight), league.scoring, _file_name(league.slug, weight))


def season_csv(season: Season, weight: Weight = Weight.HEAVY) -> HttpResponse:
    rows = (row.in_table(weight) for row in season.rows(weight).iterator(2000))
    return _csv(rows, season.scoring, _file_name(f"{season.league.slug}-season-{season.number}", weight))


def _file_name(stem: str, weight: Weight) -> str:
    return f"{stem}.csv" if weight is Weight.HEAVY else f"{stem}-{weight}.csv"


def _csv(table: Iterable[Standing | FinalStanding], scoring: str, filename: str) -> HttpResponse:
    rows: list[list[object]] = [[*HEADINGS, *SUMMIT_HEADINGS] if scoring == Scoring.SUMMIT else [*HEADINGS]]
    for row in table:
        chances = [None if chance is None else round(chance, 12) for chance in (row.score, row.win, row.draw, row.loss)]
        rows.append([row.rank, row.bot_name, row.player_name, *chances, row.exact])
        if row.trial is not None:
            rows[-1] += [row.cards, row.weight, round(row.trial, 12), row.leader]
    return csv_download(rows, filename=filename)
