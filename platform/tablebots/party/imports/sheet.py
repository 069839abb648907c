"""The rows and cells of a CSV export, also as a spreadsheet has saved them again."""

import csv
import io
import re
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice, product
from typing import NamedTuple

from django.utils.translation import gettext as _

from tablebots.kit.downloads import FORMULA_STARTS
from tablebots.kit.refusals import Refusal
from tablebots.kit.wording import listed
from tablebots.party.csv_words import CsvWords
from tablebots.party.imports.archive import bad_file

SEPARATORS = ",;\t|"
TITLE_ROWS = 20  # How far down the headings may be.
LONGEST_CELL = 2000
NUMBER = re.compile(r"\+?\d{1,30}([.,]\d{1,30})?([eE][-+]?\d\d?)?")
TIME_OF_DAY = re.compile(r"[T ]\d{1,2}:\d\d.*")
THREE_NUMBERS = re.compile(r"(\d{1,4})\s?([-/.年])\s?(\d{1,2})\s?[-/.月]\s?(\d{1,4})[.日]?")
WORDED_DATES = [f"{order} {year}" for order in ("%d %b", "%d %B", "%b %d", "%B %d") for year in ("%Y", "%y")]
DAY_ZERO = date(1899, 12, 30)  # From which spreadsheets count, in a cell that has lost its format.


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]
    columns: dict[str, int]
    words: CsvWords

    def text(self, column: str) -> str:
        """With our own words in English, and without the apostrophe that kept it from being a formula.

        Empty if the file has no such column.
        """
        cell = self.cells[self.columns[column]].strip() if column in self.columns else ""
        if len(cell) > LONGEST_CELL:
            raise self.wrong(column)
        return (
            cell[1:]
            if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS)
            else self.words.meaning(column, cell)
        )

    def word(self, column: str, choices: Collection[str], *, needed: bool = False) -> str:
        if (word := self.text(column).casefold()) not in choices and (word or needed):
            message = _("The column “%(column)s” must be one of: %(choices)s.")
            written = listed(self.words.written(column, choice) for choice in choices)
            raise bad_file(message % {"column": self.words.headings[column], "choices": written})
        return word

    def number(self, column: str) -> float | None:
        if not (cell := self.text(column)):
            return None
        if not NUMBER.fullmatch(cell):
            raise self.wrong(column)
        return float(cell.replace(",", "."))

    def count(self, column: str) -> int:
        if (number := self.number(column)) is None or not number.is_integer():
            raise self.wrong(column)
        return int(number)

    def dates(self, column: str) -> tuple[date | None, date | None]:
        """As read with the day first, and with the month first. At least one is a date."""
        if not any(readings := _readings(TIME_OF_DAY.sub("", self.text(column)))):
            raise self.wrong(column)
        return readings

    def wrong(self, column: str) -> Refusal:
        heading = self.words.headings[column]
        if cell := self.cells[self.columns[column]].strip():
            message = _("The column “%(column)s” can't hold “%(cell)s”.")
            return bad_file(message % {"column": heading, "cell": cell[:40]})
        return bad_file(_("The column “%(column)s” is empty.") % {"column": heading})


class Sheet(NamedTuple):
    columns: dict[str, int]
    """By their English headings."""
    words: CsvWords
    """Of the language that it was written in."""
    rows: Iterator[Row]


def sheet_of(text: str, *, known: Collection[str]) -> Sheet:
    """The headings are the row that has most of those `known`, in any one language."""
    languages = [
        (words, {_heading(words.headings[column]): column for column in known})
        for words in CsvWords.of_every_language()
    ]

    def tops(separator: str) -> Iterator[tuple[int, str, list[str]]]:
        with suppress(csv.Error):
            for line, cells in islice(_lines(text[:100_000], separator), TITLE_ROWS):
                yield line, separator, [_heading(cell) for cell in cells]

    found = [top for separator in SEPARATORS for top in tops(separator)] or [(0, ",", [])]
    (first, separator, headings), (words, meant) = max(
        product(found, languages), key=lambda pair: len(pair[1][1].keys() & pair[0][2])
    )
    if twice := next((column for heading, column in meant.items() if headings.count(heading) > 1), None):
        raise bad_file(_("The column “%(column)s” is there twice.") % {"column": words.headings[twice]})
    columns = {meant[heading]: index for index, heading in enumerate(headings) if heading in meant}

    def below() -> Iterator[Row]:
        line, width = first, max(index for index, heading in enumerate(headings) if heading) + 1
        try:
            for line, cells in _lines(text, separator):
                if line > first and "".join(cells).strip() and _heading(cells[0]) != (headings[0] or None):
                    if "".join(cells[len(headings) :]).strip():
                        raise bad_file(_("Line %(number)d has more cells than there are headings.") % {"number": line})
                    yield Row(line, cells + [""] * (width - len(cells)), columns, words)
        except csv.Error:
            message = _("The file is broken or cut short after line %(number)d. Look for a stray quotation mark.")
            raise bad_file(message % {"number": line}) from None

    return Sheet(columns, words, below())


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return ((reader.line_num, cells) for cells in reader)


def _heading(cell: str) -> str:
    return " ".join(cell.replace("_", " ").casefold().split())


def _readings(text: str) -> tuple[date | None, date | None]:
    if parts := THREE_NUMBERS.fullmatch(text):
        first, mark, second, third = parts.groups()
        if len(first) == 4:
            return (_date(first, second, third),) * 2
        day_first = _date(third, second, first)
        return day_first, day_first if mark == "." else _date(third, first, second)
    if re.fullmatch(r"\d{5}", text):
        return (DAY_ZERO + timedelta(days=int(text)),) * 2
    if re.fullmatch(r"\d{8}", text):
        return (_date(text[:4], text[4:6], text[6:]),) * 2
    words = " ".join(re.split(r"[-/.,\s]+", re.sub(r"^[A-Za-z]+day,? ", "", text)))
    return (next(_parsed(words, WORDED_DATES), None),) * 2


def _parsed(text: str, formats: Iterable[str]) -> Iterator[date]:
    for written in formats:
        with suppress(ValueError):
            yield date(*time.strptime(text, written)[:3])


def _date(year: str, month: str, day: str) -> date | None:
    with suppress(ValueError):
        return date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
    return None
