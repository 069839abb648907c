"""Turning pasted text, or a file saved by a spreadsheet, into rows of cells."""

import csv
import re
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tablebots.kit.names import clean_name
from tablebots.kit.refusals import Refusal

LONGEST_TEXT = 200_000  # Characters: room for a register with many columns.
SEPARATORS = "\t;,|，、"
WRAPPERS = (("“", "”"), ("„", "“"), ("‘", "’"), ("«", "»"), ("'", "'"), ("**", "**"))
GAP = re.compile(r"(?<=\S) {2,}(?=\S)")  # Between columns that are lined up with spaces.
TIGHT_COMMA = re.compile(",(?! )")
MAILBOX = re.compile(r"<[^<>@\s]+@[^<>\s]+>")

Row = list[str]


@dataclass(frozen=True)
class Table:
    rows: list[Row]  # Tidy cells in rows of one width, without empty rows or columns.
    is_typed: bool = False  # A space follows its commas or semicolons. No spreadsheet writes one.
    runs_on: bool = False  # Its first line ends in one, and its last does not.
    is_mail: bool = False  # Its rows are the recipients of a mail.
    starts_apart: bool = False  # Its only empty line is the second.


def table_of(text: str) -> Table:
    if len(text) > LONGEST_TEXT:
        raise _too_much()
    lines = text.replace("\ufeff", "").replace("\0", "").strip("\r\n").splitlines()
    if lines and re.fullmatch(r'"?sep=."?', lines[0]):  # A hint that some programs write for Excel.
        del lines[0]
    opening = next((line for line in lines if line.strip() and not line.rstrip().endswith(":")), "")
    if MAILBOX.search(opening) and "\t" not in text:
        return Table([[name] for name in map(_tidy, _recipients(lines)) if name], is_mail=True)
    separator = _separator(lines)
    if separator is None and sum(bool(GAP.search(line)) for line in lines) > max(1, len(lines) // 2):
        lines = [GAP.sub("\t", line) for line in lines]
    if separator == "," and _has_unquoted_commas(lines):
        lines, separator = [TIGHT_COMMA.sub("\t", line) for line in lines], "\t"
    split = [list(map(_tidy, cells)) for cells in _split(lines, separator or "\t")]
    rows = [row for row in split if any(row)]
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    if len(used) * len(rows) > LONGEST_TEXT:
        raise _too_much()
    parted = [row for row in split if len(row) > 1 and any(row)]
    return Table(
        [[row[column] if column < len(row) else "" for column in used] for row in rows],
        is_typed=separator == "、" or (separator in (",", ";", "，") and _is_spaced(text, str(separator))),
        runs_on=bool(parted and not parted[0][-1] and parted[-1][-1]),
        starts_apart=[index for index, row in enumerate(split) if not any(row)] == [1],
    )


def _too_much() -> Refusal:
    return Refusal(_("That is too much text. Paste just the column of names."), code="too-long", field="text")


def _recipients(lines: list[str]) -> list[str]:
    """The names in a mail's list of `Name <address>`, and the addresses that have none. A name may hold a comma."""
    names = []
    unfolded = re.sub(r"(?im)^(to|b?cc|an|à|para) ?: ", "", "\n".join(lines)).replace("\n ", " ")
    for piece in re.split(r"(?<=>)|[;\n]", unfolded):
        *bare, named = re.split(r"(?<=[^\s,])(@[^\s,<>@]+) ?,", piece.strip(", "))
        names += [user + host for user, host in zip(bare[::2], bare[1::2], strict=True)]
        names.append(MAILBOX.sub("", named).strip('" ') or named.strip("<> "))
    return names


def _separator(lines: list[str]) -> str | None:
    """One that at least half of the lines have. A comma in only a few lines belongs to their names."""
    unquoted = [re.sub(r'"[^"]*"', "x", line) for line in lines if line.strip()]
    having = {mark: {index for index, line in enumerate(unquoted) if mark in line.strip()} for mark in SEPARATORS}
    common = [mark for mark in SEPARATORS if 2 * len(having[mark]) >= len(unquoted)]
    # Cells may well hold the later marks. Only a tab is never part of a cell.
    return next((mark for mark in common if mark == "\t" or not any(having[mark] < having[m] for m in common)), None)


def _has_unquoted_commas(lines: list[str]) -> bool:
    """“Birch, Ada,7B” below “Name,Class”."""
    width = lines[0].count(",")
    fitting = [line for line in lines if ", " in line and '"' not in line and len(TIGHT_COMMA.findall(line)) == width]
    return width > 0 and ", " not in lines[0] and 2 * len(fitting) >= len(lines)


def _is_spaced(text: str, separator: str) -> bool:
    return separator == "，" or 2 * len(re.findall(f"{separator}[ \xa0]", text)) > len(
        re.findall(rf"{separator}[^\r\n]", text)
    )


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
    for opening, closing in WRAPPERS:
        if len(cell) > len(opening + closing) and cell.startswith(opening) and cell.endswith(closing):
            cell = cell[len(opening) : -len(closing)]
    try:
        return clean_name(cell, longest=LONGEST_TEXT)
    except Refusal:
        return ""
