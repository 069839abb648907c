"""Finding the nicknames in a register. Each guess comes with a note, and nothing is made until it is approved.

The steps: `cells` makes a table, `columns` finds its heading and its names, `numbering` and `doubts` sift those,
`first_names` shortens them, and `namesakes` compares them with each other and with the class.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from leagues.classes.cells import Row, table_of
from leagues.classes.columns import EVERY_CELL, WHOLE_ROWS, Layout, filled, layout_of
from leagues.classes.doubts import doubts_about
from leagues.classes.first_names import PARTS, WHOLE, split_names
from leagues.classes.headings import Holds, holds, part_named_by
from leagues.classes.namesakes import Line, ListedBefore, tell_apart, untick_those_there
from leagues.classes.numbering import starts_a_list, unnumbered
from tablebots.kit.names import clean_player_name
from tablebots.kit.refusals import Refusal
from tablebots.kit.wording import listed

MOST_NAMES = 200  # At once. The form that approves them has two fields for each, and Django takes 1,000.
ADDRESS_AFTER = re.compile(r" [^\s@]+@\S+$")
AND = re.compile(r" (?:and|und|et|y|&) ")

Found = list[tuple[Line, Row]]  # Each line, with the row that it is from.


@dataclass
class Roster:
    lines: list[Line]
    take: str = ""  # A column's number from 1, WHOLE_ROWS or EVERY_CELL. Empty for a plain list.
    choices: list[tuple[str, str]] = field(default_factory=list)  # What else `take` could be, with labels.
    part: str = ""  # Of each name: one of `first_names.PARTS`.
    parts: list[tuple[str, str]] = field(default_factory=list)  # Those that differ, with what they would give.
    notes: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [line.name for line in self.lines if line.wanted]

    @property
    def listed_as(self) -> list[str]:
        return [line.listed_as for line in self.lines if line.wanted]


def too_many_names() -> Refusal:
    message = _("That is too many names. Add at most %(most)d at a time.") % {"most": MOST_NAMES}
    return Refusal(message, code="too-many-names", field="text")


def read_roster(
    text: str,
    *,
    take: str = "",
    part: str = "",
    taken: Iterable[str] = (),
    listed_before: ListedBefore = lambda _name: [],
) -> Roster:
    """What `text` would make in a class that already has the names `taken`."""
    layout = _layout(text)
    roster = Roster([Line(_joined(row), False, _("This looks like a heading.")) for row in layout.titles], part=part)
    if len(layout.columns) > 1 and layout.body:
        roster.choices, roster.take = layout.choices(), take or layout.likeliest
    if take and take not in (dict(roster.choices) or ("1", WHOLE_ROWS, EVERY_CELL)):
        raise Refusal(_("This list has no such column."), code="no-such-column", field="take")
    if part not in PARTS:
        raise Refusal(_("A name has no such part."), code="no-such-part", field="part")
    found = list(_found(layout, roster.take or "1"))
    if len(found) > 2 * MOST_NAMES:
        raise too_many_names()
    roster.lines += [line for line, _row in found]
    _strip_numbering(roster, _ticked(found))
    _untick_doubts(found, starts_apart=layout.table.starts_apart and not layout.titles)
    pupils = _ticked(found)
    heading = "" if roster.take in (WHOLE_ROWS, EVERY_CELL) else layout.title_of(int(roster.take or 1) - 1)
    roster.notes += _notes_on_column(roster, layout, heading)
    _shorten(roster, pupils, heading=heading, are_people=layout.table.is_mail or holds(heading) == Holds.NAME)
    if len(pupils) > MOST_NAMES:
        raise too_many_names()
    tell_apart(pupils, in_a_table=filled(layout.heading) > 1)
    for line in pupils:
        if fault := _fault(line.name):
            line.wanted, line.note = False, fault
    untick_those_there(pupils, taken=list(taken), listed_before=listed_before)
    return roster


def _layout(text: str) -> Layout:
    if text.startswith("{\\rtf"):
        raise not_a_list()
    table = table_of(text)
    if not table.rows:
        raise Refusal(_("Paste or type some names, one on each line."), code="no-names", field="text")
    layout = layout_of(table)
    if len(layout.body) > 2 * MOST_NAMES:
        raise too_many_names()
    return layout


def not_a_list() -> Refusal:
    message = _("That is not a CSV or text file. Open it, copy the names, and paste them here.")
    return Refusal(message, code="not-text", field="file")


def _found(layout: Layout, take: str) -> Iterator[tuple[Line, Row]]:
    has_ended, name_in = False, _reader(layout, take)
    for row in layout.body:
        if row == layout.heading or layout.heads_another_table(row):
            has_ended = row != layout.heading
            yield Line(_joined(row), False, _("This looks like a heading.")), row
        elif take == EVERY_CELL:
            yield from ((Line(name), [name]) for name in _run_of_names(row, is_typed=layout.table.is_typed))
        else:
            line = name_in(row)
            if has_ended:
                line.wanted, line.note = False, _("This is in another table, below the list.")
            yield line, row


def _run_of_names(row: Row, *, is_typed: bool) -> list[str]:
    """Typed, it may read like a sentence: “Table 1: Ada, Ben and Cleo.”"""
    cells = [cell for cell in row if cell]
    if is_typed:
        if len(cells) > 1 and not any(map(AND.search, cells[:-1])):
            cells[-1:] = AND.split(re.sub(r"^(?:and|&) |(?<=\w\w)\.$", "", cells[-1]), maxsplit=1)
        cells[:1] = re.split(r"(?<=:) ", cells[0], maxsplit=1)
    return cells


def _reader(layout: Layout, take: str) -> Callable[[Row], Line]:
    if take in (WHOLE_ROWS, EVERY_CELL):
        return lambda row: Line(_joined(row))
    column = int(take) - 1
    stand_in, surnames = layout.stand_in_for(column), layout.surnames_beside(column)

    def name_in(row: Row) -> Line:
        written = row[column] or (row[stand_in] if stand_in is not None else "")
        if name := ADDRESS_AFTER.sub("", written.rstrip(",; ")):
            return Line(name, family=row[surnames] if surnames is not None else "")
        return Line(_joined(row), False, _("This row has nothing in the chosen column."))

    return name_in


def _strip_numbering(roster: Roster, lines: list[Line]) -> None:
    items = unnumbered([line.name for line in lines])
    if items:
        roster.notes.append(_("The numbers or bullets in front of the names were taken off."))
        first = min(items)
        for above in lines[:first]:  # Copying often loses the first item's own number.
            if first > 1 or starts_a_list(lines[first].name) or len(above.name.split()) > len(items[first].split()):
                above.wanted, above.note = False, _("This looks like a heading.")
    for index, name in items.items():
        lines[index].name = name
    for index, family in unnumbered([line.family for line in lines]).items():
        lines[index].family = family


def _untick_doubts(found: Found, *, starts_apart: bool) -> None:
    ticked = [(line, row) for line, row in found if line.wanted]
    names = [f"{line.family}, {line.name}" if line.family else line.name for line, _row in ticked]
    doubts = doubts_about(names, [row for _line, row in ticked], starts_apart=starts_apart)
    for (line, _row), name, doubt in zip(ticked, names, doubts, strict=True):
        if doubt:
            line.name, line.wanted, line.note = name, False, doubt


def _shorten(roster: Roster, lines: list[Line], *, heading: str, are_people: bool) -> None:
    written = [line.name for line in lines]
    usual_part = part_named_by(heading)
    ways = {part: split_names(written, part=part, usual_part=usual_part, are_people=are_people) for part in PARTS}
    if roster.part or ways[""] != ways[WHOLE] or 2 * sum(" " in name for name in written) > len(written):
        labels = {part: listed(name.given[:24] for name in names[:2]) + "…" for part, names in ways.items()}
        firsts = {label: part for part, label in reversed(labels.items())} | {labels[roster.part]: roster.part}
        roster.parts = [(part, label) for part, label in labels.items() if firsts[label] == part]
    for line, name in zip(lines, ways[roster.part], strict=True):
        words = line.name.split()
        line.other_forms = [line.name, f"{name.given} {line.family or name.family}".strip()]
        line.other_forms.append(f"{words[0]} {words[-1][0]}" if len(words) > 1 else line.name)
        line.name, line.family = name.given, line.family or name.family
    if not roster.part and ways[""] != ways[WHOLE]:
        roster.notes.append(_("The names were shortened, as the whole class will see them."))


def _notes_on_column(roster: Roster, layout: Layout, heading: str) -> Iterator[str]:
    if filled(layout.heading) <= 1 and any(line.family for line in roster.lines):
        yield _("Each line was read as a surname and then a first name. If both are pupils, choose every cell.")
    elif holds(heading) == Holds.SURNAME:
        yield _("These look like surnames. You can type first names over them.")
    elif holds(heading) == Holds.NO_NAME and roster.choices:
        yield _("This column's heading doesn't sound like names. Is it the right one?")


def _fault(name: str) -> str:
    if re.search(r"\S@\S+\.", name[:200]):
        return _("This looks like an e-mail address, which the whole class would see. Type a name over it.")
    if "\ufffd" in name:
        return _("A letter got lost on the way. Please mend it.")
    try:
        clean_player_name(name)
    except Refusal as refusal:
        return refusal.message
    return ""


def _ticked(found: Found) -> list[Line]:
    return [line for line, _row in found if line.wanted]


def _joined(row: Row) -> str:
    return " ".join(filter(None, row))
