"""Turning pasted text, or a file saved by a spreadsheet, into rows of cells."""

import csv
import re
from contextlib import suppress

from django.utils.translation import gettext as _

from tablebots.kit.names import clean_name
from tablebots.kit.refusals import Refusal

LONGEST_TEXT = 200_000  # Characters: room for a register with many columns.
SEPARATORS = "\t;,|，、"
QUOTES = ("“”", "„“", "‘’", "«»", "''")

Row = list[str]


def rows_of(text: str) -> list[Row]:
    """Tidy cells in rows of one width, without empty rows or columns."""
    if len(text) > LONGEST_TEXT:
        raise _too_much()
    lines = text.replace("\ufeff", "").replace("\0", "").splitlines()
    if lines and re.fullmatch(r'"?sep=."?', lines[0]):  # A hint that some programs write for Excel.
        del lines[0]
    rows = [row for row in (list(map(_tidy, cells)) for cells in _split(lines, _separator(lines))) if any(row)]
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    if len(used) * len(rows) > LONGEST_TEXT:
        raise _too_much()
    return [[row[column] if column < len(row) else "" for column in used] for row in rows]


def _too_much() -> Refusal:
    return Refusal(_("That is too much text. Paste just the column of names."), code="too-long", field="text")


def _separator(lines: list[str]) -> str:
    """The one that most lines have. A comma in only a few lines belongs to their names."""
    unquoted = [re.sub(r'"[^"]*"', "x", line) for line in map(str.strip, lines) if line]
    counts = {separator: sum(separator in line for line in unquoted) for separator in SEPARATORS}
    commonest = max(counts, key=lambda separator: counts[separator])
    # Tabs come from a spreadsheet, whose cells may well hold commas.
    return commonest if 2 * counts["\t"] < len(unquoted) <= 2 * counts[commonest] else "\t"


def _split(lines: list[str], separator: str) -> list[Row]:
    def read(some: list[str]) -> list[Row]:
        return list(csv.reader((f"{line}\n" for line in some), delimiter=separator, skipinitialspace=True, strict=True))

    def read_alone(line: str) -> Row:
        with suppress(csv.Error):
            return read([line])[0]
        return line.split(separator)

    try:
        return read(lines)
    except csv.Error:  # A stray quotation mark must not swallow the lines after it.
        return [read_alone(line) for line in lines]


def _tidy(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > 2 and cell[0] + cell[-1] in QUOTES:
        cell = cell[1:-1]
    try:
        return clean_name(cell, longest=LONGEST_TEXT)
    except Refusal:
        return ""
