"""Which rows of a register are headings, and which column has the names."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, pairwise

from django.utils.translation import gettext as _

from leagues.classes.cells import Row, Table
from leagues.classes.first_names import REMARK
from leagues.classes.headings import Holds, holds, holds_passwords, is_heading, label_words
from leagues.classes.numbering import is_marker, without_marker
from tablebots.kit.wording import listed

MOST_TITLE_ROWS = 15
MOST_COLUMNS = 30  # That are looked at, and offered.
WHOLE_ROWS, EVERY_CELL = "rows", "cells"
PERSONAL = (Holds.FIRST_NAME, Holds.NAME)


@dataclass(frozen=True)
class Layout:
    table: Table
    titles: list[Row]  # The heading is the last of them.
    heading: Row  # Empty if there is none.
    body: list[Row]

    @cached_property
    def columns(self) -> range:
        return range(min(len(self.table.rows[0]), MOST_COLUMNS))

    def title_of(self, column: int) -> str:
        return self.heading[column] if self.heading else ""

    @cached_property
    def likeliest(self) -> str:
        """A column's number from 1, or EVERY_CELL."""
        if self._is_a_run_of_names:
            return EVERY_CELL
        if self._typed_pair:
            return str(self._typed_pair[1] + 1)
        return str(min(self.columns, key=self._misfit) + 1)

    def surnames_beside(self, column: int) -> int | None:
        """The column that has the surnames of the first names in this one."""
        if self._typed_pair and column == self._typed_pair[1]:
            return self._typed_pair[0]
        if Holds.SURNAME in self._holds and self._holds[column] in (Holds.NICKNAME, *PERSONAL):
            return self._holds.index(Holds.SURNAME)
        if self._holds[column] not in (Holds.NICKNAME, Holds.FIRST_NAME):
            return None
        # "Name" beside "Vorname" is a surname, unless it is the whole name.
        named = [other for other in self.columns if self._holds[other] == Holds.NAME]
        return next((other for other in named if not any(r[column] in r[other] for r in self._records)), None)

    def stand_in_for(self, column: int) -> int | None:
        """Not everyone has a nickname."""
        others = [other for other in self.columns if self._holds[other] in PERSONAL]
        return min(others, key=self._misfit, default=None) if self._holds[column] == Holds.NICKNAME else None

    def heads_another_table(self, row: Row) -> bool:
        return bool(self.heading) and _headings_in(row)[1] > 1 and _opens_with_a_heading(row, self.body)

    def choices(self) -> list[tuple[str, str]]:
        choices = []
        for column in self.columns:
            title = self.title_of(column) or _("Column %(number)d") % {"number": column + 1}
            examples = listed([row[column][:20] for row in self._records if row[column]][:2])
            choices.append((str(column + 1), f"{title[:30]}: {examples}…"))
        return [*choices, (WHOLE_ROWS, _("Each whole row is one name")), (EVERY_CELL, _("Every cell is a name"))]

    @cached_property
    def _holds(self) -> list[Holds]:
        return [holds(self.title_of(column)) for column in self.columns]

    @cached_property
    def _records(self) -> list[Row]:
        """The body without the lines that say nothing about its columns: rules, titles and totals."""
        rows = [row for row in self.body if any(map(str.isalnum, "".join(row)))]
        return [row for row in rows if filled(row) > 1 or not label_words("".join(row))] or self.body

    @cached_property
    def _of_names(self) -> list[int]:
        """The columns that are mostly different words: not numbers, dates, addresses, or the class over and over."""
        return [column for column in self.columns if 2 * len(set(self._names(column))) > len(self._records)]

    @cached_property
    def _is_unheaded(self) -> bool:
        return filled(self.heading) <= 1

    @cached_property
    def _is_a_run_of_names(self) -> bool:
        """“Ada, Ben, Cleo”, on one line or on several."""
        rows = self._records
        if not self._is_unheaded or len(rows) == 1:
            return self._is_unheaded and not is_marker(rows[0][0]) and self.heading[:1] != [""]
        cells = [cell for row in rows for cell in row if cell]
        labelled = all(": " in row[0] for row in rows)
        if not self.table.is_typed or not (labelled or 4 * sum(map(_is_wordy, cells)) > 3 * len(cells)):
            return False
        widths = list(dropwhile(lambda width: width == 1, map(filled, rows)))  # Those above are titles.
        is_ragged = 3 * widths.count(2) <= 2 * len(widths)
        is_varied = len(set(cells)) > len(cells) - len(rows) / 2
        are_whole_names = all(" " in without_marker(cell) for cell in cells)
        return labelled or self.table.runs_on or (is_varied and (is_ragged or are_whole_names))

    @cached_property
    def _typed_pair(self) -> tuple[int, int] | None:
        """The two halves of “Birch, Ada”."""
        if self._is_unheaded and self.table.is_typed:
            for family, given in pairwise(self.columns):
                names = self._names(family)
                if 2 * len(names) > len(self._records) and given in self._of_names:
                    is_remark = all(map(str.islower, self._names(given))) and not all(map(str.islower, names))
                    return None if is_remark else (family, given)
        return None

    def _names(self, column: int) -> list[str]:
        return [row[column] for row in self._records if _is_wordy(row[column])]

    def _misfit(self, column: int) -> tuple[bool, bool, Holds, bool, bool, bool]:
        cells = [row[column] for row in self._records if any(map(str.isalpha, row[column])) and "@" not in row[column]]
        if self._holds[column] in PERSONAL:  # Rows of marks and averages have no name.
            is_usable = 3 * len(cells) > len(self._records)
        elif self._holds[column] == Holds.TEAM:  # With a team on several rows, the rows are pupils.
            is_usable = len(set(cells)) == len(cells) > len(self._records) / 2
        elif self.stand_in_for(column) is not None:
            is_usable = bool(cells)
        else:
            is_usable = 2 * len(set(cells)) > len(self._records)
        return (
            holds_passwords(self.title_of(column)),  # They look like nicknames, and the class would see them.
            not is_usable,
            self._holds[column],
            column not in self._of_names,
            all(cell.isupper() for cell in cells),  # Where only one column is in capitals, it has the surnames.
            not cells,
        )


def layout_of(table: Table) -> Layout:
    rows = table.rows
    candidates = [index for index in range(min(len(rows), MOST_TITLE_ROWS + 1)) if _may_head(rows, index)]
    if not candidates:
        return Layout(table, [], [], rows)
    first, *later = candidates  # The first may be a fact above the table, such as "Class, 7B".
    rivals = [i for i in later if filled(rows[i]) > filled(rows[first]) or _opens_with_a_heading(rows[i], rows[i:])]
    index = max([first, *rivals], key=lambda index: _headings_in(rows[index]))
    return Layout(table, rows[: index + 1], rows[index], rows[index + 1 :])


def filled(row: Row) -> int:
    return sum(map(bool, row))


def _may_head(rows: list[Row], index: int) -> bool:
    row, below = rows[index], rows[index + 1 : index + 4]
    if not all(_may_be_title(above, row) for above in rows[:index]):
        return False
    if not below:
        return _headings_in(row)[1] >= min(2, filled(row))
    # A word that the next row repeats, such as "Student", is a value.
    named = any(is_heading(cell) and cell != under for cell, under in zip(row[:MOST_COLUMNS], below[0], strict=False))
    return named or _heads_figures(row, below)


def _opens_with_a_heading(row: Row, rows: list[Row]) -> bool:
    """Not with a name, nor with a value such as "Student" that other rows have there too."""
    column = next((column for column, cell in enumerate(row) if any(map(str.isalpha, cell))), 0)
    return is_heading(row[column]) and not any(other[column] == row[column] and other != row for other in rows[:3])


def _heads_figures(row: Row, below: list[Row]) -> bool:
    """In any language, words above a column of numbers, dates or addresses are a heading."""
    if len(below) < 2 or filled(row) < max(2, *map(filled, below)) or any(re.search(r"[\d@]", cell) for cell in row):
        return False
    return any(
        _is_wordy(cell) and all(re.search(r"[\d@]", under[column]) for under in below)
        for column, cell in enumerate(row[:MOST_COLUMNS])
    )


def _headings_in(row: Row) -> tuple[bool, int]:
    """Whether it has a heading for names, and how many headings it has."""
    headings = [cell for cell in row[:MOST_COLUMNS] if is_heading(cell)]
    return any(holds(cell) < Holds.UNKNOWN for cell in headings), len(headings)


def _may_be_title(row: Row, heading: Row) -> bool:
    text = " ".join(filter(None, row))
    if filled(row) < filled(heading):
        return True
    is_label = bool(label_words(row[0])) or is_heading(row[0]) or row[0].endswith(":")
    return is_label or (filled(row) == 1 and bool(re.search(r"[\d ]", text)))


def _is_wordy(cell: str) -> bool:
    """Letters, and no digit or address. A list's marker is no word, and doesn't spoil the word after it."""
    name = REMARK.sub("", without_marker(cell))
    is_letter = len(name) == 1 and name.isascii()
    return any(map(str.isalpha, name)) and not (is_letter or is_marker(name) or re.search(r"[\d@]", name))
