"""Finding the nicknames in a pasted list. Each guess comes with a note, and nothing is made until it is approved."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from leagues.classes.cells import Row, rows_of
from tablebots.kit.names import LONGEST_NAME, name_key
from tablebots.kit.refusals import Refusal

MOST_NAMES = 200  # At once. The form that approves them has two fields for each, and Django takes 1,000.
MOST_TITLE_ROWS = 5
MOST_COLUMNS_OFFERED = 30
WHOLE_ROWS, EVERY_CELL = "rows", "cells"

# Headings of a column of names, the most fitting first. A first name says less about a child than a whole one.
HEADINGS = [
    re.compile(rf"((pupil|student|child|player)s? ?)?({words})s?")
    for words in (
        "nick ?name|alias|spitzname|pseudo|surnom|apodo",
        "team( ?name)?|preferred( first)? ?name|known as",
        "first ?name|given ?name|forename|vorname|prénom|nombre|voornaam",
        "(full ?|display ?)?name|pupil|student|child|children|player|schüler|élève|alumno|nom|nome|naam|имя|姓名|名前",
        "last ?name|surname|family ?name|nachname",
    )
]
NUMBERING = re.compile(r"(?:[#(]?(?P<number>\d{1,3})(?:(?P<mark> ?[.):] ?| [-–] )| )|[•◦▪·] ?|[-–*] )(?P<name>\D.*)")
TOTAL = re.compile(r"(grand )?total\b[\W\d]*", re.IGNORECASE)


@dataclass
class Line:
    name: str
    wanted: bool = True
    note: str = ""


@dataclass
class Roster:
    lines: list[Line]
    take: str = ""  # A column's number from 1, WHOLE_ROWS or EVERY_CELL. Empty for a plain list.
    choices: list[tuple[str, str]] = field(default_factory=list)  # What else `take` could be, with labels.
    notes: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [line.name for line in self.lines if line.wanted]


def too_many_names() -> Refusal:
    message = _("That is too many names. Add at most %(most)d at a time.") % {"most": MOST_NAMES}
    return Refusal(message, code="too-many-names", field="text")


def read_roster(text: str, *, take: str = "", taken: Iterable[str] = ()) -> Roster:
    """What `text` would make in a class that already has the names `taken`."""
    rows = rows_of(text)
    if not rows:
        raise Refusal(_("Paste or type some names, one on each line."), code="no-names", field="text")
    titles, heading, body = _parts(rows)
    if len(body) > 2 * MOST_NAMES:
        raise too_many_names()
    roster = Roster([Line(_joined(row), False, _("This looks like a heading.")) for row in titles])
    if len(rows[0]) > 1 and body:
        roster.choices = _choices(heading, body)
        roster.take = take or _likeliest(heading, body)
    if take and take not in (dict(roster.choices) or ("1", WHOLE_ROWS, EVERY_CELL)):
        raise Refusal(_("This list has no such column."), code="no-such-column", field="take")
    lines = [line for row in body for line in _lines(row, roster.take or "1", heading)]
    roster.lines += lines
    if _strip_numbering([line for line in lines if line.wanted]):
        roster.notes.append(_("The numbers or bullets in front of the names were taken off."))
    if len(roster.names) > MOST_NAMES:
        raise too_many_names()
    _tell_apart([line for line in lines if line.wanted], set(map(name_key, taken)))
    return roster


def _parts(rows: list[Row]) -> tuple[list[Row], Row, list[Row]]:
    """The rows above the names, the one of them that names the columns, and the rest."""
    for index, row in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        is_heading = any(_heading_rank(cell) < len(HEADINGS) for cell in row)
        if is_heading and all(_is_title(above, row) for above in rows[:index]):
            return rows[: index + 1], row, rows[index + 1 :]
    return [], [], rows


def _is_title(row: Row, heading: Row) -> bool:
    if len(heading) == 1:
        return " " in row[0] or any(map(str.isdigit, row[0]))
    return sum(map(bool, row)) < sum(map(bool, heading))


def _heading_rank(cell: str) -> int:
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"['’]s\b|\(.*\)", "", cell[:LONGEST_NAME].casefold())))
    return next((rank for rank, heading in enumerate(HEADINGS) if heading.fullmatch(words)), len(HEADINGS))


def _likeliest(heading: Row, body: list[Row]) -> str:
    if not heading and len(body) == 1:
        return EVERY_CELL

    def fitness(column: int) -> tuple[bool, int, bool, bool]:
        cells = [row[column] for row in body]
        names = [cell for cell in cells if any(map(str.isalpha, cell)) and "@" not in cell]
        return (
            2 * len(set(names)) > len(cells),  # Not numbers, dates, addresses or the class's name over and over.
            -_heading_rank(heading[column]) if heading else 0,
            2 * sum(not any(map(str.isdigit, name)) for name in names) > len(cells),
            bool(names),
        )

    return str(max(range(min(len(body[0]), MOST_COLUMNS_OFFERED)), key=fitness) + 1)


def _choices(heading: Row, body: list[Row]) -> list[tuple[str, str]]:
    choices = []
    for column in range(min(len(body[0]), MOST_COLUMNS_OFFERED)):
        title = (heading and heading[column]) or _("Column %(number)d") % {"number": column + 1}
        examples = ", ".join([row[column][:20] for row in body if row[column]][:2])
        choices.append((str(column + 1), f"{title[:30]}: {examples}…"))
    return [*choices, (WHOLE_ROWS, _("Each whole row is one name")), (EVERY_CELL, _("Every cell is a name"))]


def _lines(row: Row, take: str, heading: Row) -> list[Line]:
    if row == heading or row[0].startswith("# ") or TOTAL.fullmatch(_joined(row)):
        return [Line(_joined(row), False, _("This doesn't look like a name."))]
    if take == EVERY_CELL:
        return [Line(cell) for cell in row if cell]
    name = _joined(row) if take == WHOLE_ROWS else row[int(take) - 1].rstrip(",; ")
    return [Line(name) if name else Line(_joined(row), False, _("This row has nothing in the chosen column."))]


def _joined(row: Row) -> str:
    return " ".join(filter(None, row))


def _strip_numbering(lines: list[Line]) -> bool:
    """Only from a list that is mostly numbered: “3 Musketeers” and “7 Dwarfs” are names."""
    found = [(line, match) for line in lines if (match := NUMBERING.fullmatch(line.name))]
    bare = [int(match["number"]) for _line, match in found if match["number"] and not match["mark"]]
    if len(bare) == 1 or (bare and bare != list(range(bare[0], bare[0] + len(bare)))):
        found = [(line, match) for line, match in found if match["mark"] or not match["number"]]
    if 2 * len(found) <= len(lines):
        return False
    for line, match in found:
        line.name = match["name"].strip()
    return True


def _tell_apart(lines: list[Line], taken: set[str]) -> None:
    """Number the repeats before leaving out who is there, so that pasting a list again makes nobody twice."""
    pasted = {name_key(line.name) for line in lines}
    seen: set[str] = set()
    for line in lines:
        if name_key(line.name) in seen:
            numbered = (f"{line.name} {number}" for number in range(2, len(lines) + 2))
            line.note = _("“%(name)s” is in the list more than once.") % {"name": line.name}
            line.name = next(name for name in numbered if name_key(name) not in pasted | seen)
        seen.add(name_key(line.name))
        if name_key(line.name) in taken:
            line.wanted, line.note = False, _("Already in this league. For someone else, add an initial and tick it.")
        elif len(line.name) > LONGEST_NAME:
            line.note = _("Too long. Use at most %(longest)d letters.") % {"longest": LONGEST_NAME}
        elif re.search(r"\S@\S+\.", line.name):
            line.note = _("This looks like an e-mail address. The whole class will see it.")
        elif "\ufffd" in line.name:
            line.note = _("A letter got lost on the way. Please mend it.")
