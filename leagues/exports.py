"""Tables as CSV files."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.translation import pgettext_lazy

from leagues.ladder.tables import table_of
from leagues.models import FinalStanding, League, Season, Standing
from robots.engine import Scoring, Weight
from tablebots.kit.downloads import csv_download

HEADINGS = [
    pgettext_lazy("heading in a ladder's CSV file", "rank"),
    pgettext_lazy("heading in a ladder's CSV file", "bot"),
    pgettext_lazy("heading in a ladder's CSV file", "player"),
    pgettext_lazy("heading in a ladder's CSV file", "score"),
    # Translators: The share of games won. So are "draw" and "loss", of games drawn and lost.
    pgettext_lazy("heading in a ladder's CSV file", "win"),
    pgettext_lazy("heading in a ladder's CSV file", "draw"),
    pgettext_lazy("heading in a ladder's CSV file", "loss"),
    # Translators: Whether the odds are exact, and no estimate.
    pgettext_lazy("heading in a ladder's CSV file", "exact"),
]
SUMMIT_HEADINGS = [
    pgettext_lazy("heading in a ladder's CSV file", "cards"),
    pgettext_lazy("heading in a ladder's CSV file", "weight"),
    # Translators: The score against the guards.
    pgettext_lazy("heading in a ladder's CSV file", "trial"),
    pgettext_lazy("heading in a ladder's CSV file", "leader"),
]
WEIGHTS = {
    Weight.LIGHT: pgettext_lazy("weight in a CSV file", "light"),
    Weight.MIDDLE: pgettext_lazy("weight in a CSV file", "middle"),
    Weight.HEAVY: pgettext_lazy("weight in a CSV file", "heavy"),
}
# Translators: The words that a spreadsheet in your language reads as true and false.
TRUTHS = {True: pgettext_lazy("cell in a CSV file", "True"), False: pgettext_lazy("cell in a CSV file", "False")}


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
        rows.append([row.rank, row.bot_name, row.player_name, *chances, TRUTHS[row.exact]])
        if row.trial is not None:
            rows[-1] += [row.cards, row.weight and WEIGHTS[row.weight], round(row.trial, 12), TRUTHS[row.leader]]
    return csv_download(rows, filename=filename)
