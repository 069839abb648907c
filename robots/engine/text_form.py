"""Reads a program from text as people type or paste it, in any mix of languages, or from a file as they save it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from robots.decoding import NotTextError, likeliest_encoding
from robots.engine import messages
from robots.engine.cards import Card
from robots.engine.json_form import read_json
from robots.engine.pasting import plain_lines, split_marks
from robots.engine.program import (
    MAX_CARDS,
    MAX_ROWS,
    TOO_MANY_CARDS,
    TOO_MANY_ROWS,
    Program,
    ProgramError,
    check_numbers,
)
from robots.engine.spelling import card_named, shortened
from robots.engine.vocabulary import Vocabulary, english, every_language

MAX_CHARACTERS = 200_000
"""Room for the biggest program as JSON with a wide indent, or as text with a long comment on every line."""
MAX_BYTES = 4 * MAX_CHARACTERS + 4
_TOO_LONG = messages.TOO_LONG(characters=MAX_CHARACTERS, most=MAX_CARDS)
LEGACY_ENCODINGS = ("cp1252",)
"""Beyond ASCII a program has only punctuation and a few accents, which is too little to tell more of them apart."""

# A phone turns two spaces into a full stop, and chat apps mark bold words with stars.
_DECORATION = re.compile(r"""[*"'«»¿¡]|\.(?!\d)|(?<=[^\W\d])\.""")
_RANGE_DOTS = re.compile(r"(?<=\d) ?\.{2,} ?(?=\d)")
_FIRST_WORD = re.compile(r"([^\s:,?!;=>→-]+)([\s:,?=>→-]*)")

Sketch = dict[str, Any]
"""A program's JSON, in which a child or the numbers may be missing. An empty one is a gap."""


@dataclass(frozen=True)
class _Line:
    number: int
    indent: str
    """With any bullet or list number."""
    branch: str | None
    card: Card | None
    """None for a gap."""
    numbers: tuple[int, ...]

    @property
    def branches(self) -> tuple[str, ...]:
        return self.card.branches if self.card else ()


def parse_program(data: str | bytes) -> Program:
    """A program from the text form or from JSON, whichever this is."""
    lines = _lines_of(data if isinstance(data, str) else _text_of(data))
    text = "\n".join(lines)
    if not text.lstrip().startswith(("{", "[")):
        return read_json(_read_lines(lines))
    try:
        decoded = json.loads(text.rstrip(". \n"), object_pairs_hook=_without_repeats)
    except RecursionError:
        raise ProgramError(TOO_MANY_ROWS) from None
    except json.JSONDecodeError as error:
        raise ProgramError(messages.BROKEN_JSON(column=error.colno, detail=error.msg), error.lineno) from None
    except ProgramError:
        raise
    except ValueError:  # Python refuses integers of thousands of digits.
        raise ProgramError(messages.LONG_NUMBER()) from None
    return read_json(decoded)


def read_text(text: str) -> Program:
    return read_json(_read_lines(_lines_of(text)))


def read_sketch(text: str) -> Sketch:
    """As `parse_program`, but the text form may have "?" for a card, and leave numbers out."""
    try:
        return parse_program(text).to_json()
    except ProgramError:
        if text.lstrip().startswith(("{", "[")):
            raise
    return _read_lines(_lines_of(text), gaps=True)


def _text_of(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ProgramError(_TOO_LONG)
    try:
        return data.decode(likeliest_encoding(data, LEGACY_ENCODINGS), "replace")
    except NotTextError:
        raise ProgramError(messages.NOT_TEXT()) from None


def _lines_of(text: str) -> list[str]:
    if len(text) > MAX_CHARACTERS:
        raise ProgramError(_TOO_LONG)
    if text.startswith("{\\rtf") or re.search("[\x00-\x08]", text):
        raise ProgramError(messages.NOT_TEXT())
    return plain_lines(text)


def _read_lines(texts: list[str], *, gaps: bool = False) -> Sketch:
    contents = {number: kept for number, text in enumerate(texts, 1) if (kept := text.rstrip())}
    numbered = len(contents) > 1 and all(content.lstrip()[0].isdecimal() for content in contents.values())
    lines: list[_Line] = []
    for number, content in contents.items():
        indent, words = split_marks(content, numbered=numbered)
        if not words:
            if not re.search(r"\d", indent) or (lines and re.search(r"\d", lines[0].indent)):
                continue  # An empty item of a list, or a rule across the page.
            words = content.lstrip()  # It may be the end of the numbers above, so it can't be passed over.
        if len(lines) == MAX_CARDS:
            raise ProgramError(TOO_MANY_CARDS, number)
        try:
            lines.append(_Line(number, indent, *_read_words(words, gaps=gaps)))
        except ProgramError as error:
            raise ProgramError(error.message, number) from None
    if not lines:
        raise ProgramError(messages.EMPTY(card=Card.ATTACK))
    # The order of the lines allows only one tree, so any way to measure the indents that fits gives the same program.
    errors = []
    for indents in _ways_to_indent(lines):
        try:
            return _build(lines, indents)
        except ProgramError as error:
            errors.append(error)
    raise errors[0]


def _ways_to_indent(lines: list[_Line]) -> Iterator[list[int]]:
    whole = [line.indent for line in lines]
    evened = [re.sub(r"\S+", "-", indent) for indent in whole]  # "9." and "10." are on one level.
    before_marks = [indent.partition("-")[0] for indent in evened]
    if len(set(evened[1:])) == 1 and "-" in evened[1] and (rows := _rows_by_order(lines)):
        yield rows
    for indents in (whole, evened, before_marks):
        for tab_width in (4, 8, 2):
            yield [len(indent.expandtabs(tab_width)) for indent in indents]


def _rows_by_order(lines: list[_Line]) -> list[int] | None:
    """For a list that lost its levels when it was copied.

    Each YES must come before its NO. Otherwise a tree that is listed row by row could be taken for another.
    """
    rows: list[int] = []
    waiting: list[tuple[int, str | None]] = [(0, None)]
    for line in lines:
        row, branch = waiting.pop() if waiting else (0, line.branch)
        if line.branch != branch:
            return None
        rows.append(row)
        waiting += [(row + 1, below) for below in reversed(line.branches)]
    return rows


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data: dict[str, object] = {}
    for key, value in pairs:
        if key in data:
            raise ProgramError(messages.KEY_TWICE(key=shortened(key)))
        data[key] = value
    return data


def _read_words(typed: str, *, gaps: bool) -> tuple[str | None, Card | None, tuple[int, ...]]:
    try:
        return _read_with(english(), typed, gaps=gaps)
    except ProgramError:
        return _read_with(every_language(), typed, gaps=gaps)


def _read_with(known: Vocabulary, typed: str, *, gaps: bool) -> tuple[str | None, Card | None, tuple[int, ...]]:
    words = " ".join(_DECORATION.sub(" ", _RANGE_DOTS.sub("-", typed)).split())
    branch, first = None, _FIRST_WORD.match(words)
    # Where it stands tells the Spanish "si:" for yes from the French card "si 1".
    if first and (":" in first[2] or not known.card(_name_and_numbers(words)[0])):
        branch = known.branch(first[1])
    if first and branch:
        words = words[first.end() :]
        if not words and not gaps:
            raise ProgramError(messages.BARE_BRANCH(branch=branch))
    elif re.match(r"[^:]{1,10}:\s*[^\W\d]", words):
        raise ProgramError(messages.NOT_A_BRANCH(typed=shortened(words.partition(":")[0].rstrip())))
    name, rest = _name_and_numbers(words)
    if gaps and not name and not rest:
        return branch, None, ()
    card = card_named(name or rest or typed, known)
    numbers = _read_numbers(rest)
    if numbers or not gaps:
        check_numbers(card, numbers)
    return branch, card, numbers


def _name_and_numbers(words: str) -> tuple[str, str]:
    words = words.rstrip(":?!,; ")
    name = re.split(r"(?<= )-(?=[0-9])|[0-9]", words, maxsplit=1)[0]
    return name.rstrip(":?, "), words[len(name) :]


def _read_numbers(text: str) -> tuple[int, ...]:
    numbers: list[int] = []
    for part in re.sub(r" ?- ?", "-", " ".join(text.replace(",", " ").split())).split():
        if not (run := re.fullmatch(r"([1-5])(?:-([1-5]))?", part)):
            raise ProgramError(messages.NOT_A_NUMBER(typed=shortened(part)))
        first, last = sorted((int(run[1]), int(run[2] or run[1])))
        numbers.extend(range(first, last + 1))
    return tuple(sorted(numbers))


def _build(lines: list[_Line], indents: list[int]) -> Sketch:
    def read(index: int, row: int) -> tuple[Sketch, int]:
        """The card on a line with all below it, and the index of the next line."""
        line, children = lines[index], dict[str, Sketch]()
        if row > MAX_ROWS:
            raise ProgramError(TOO_MANY_ROWS, line.number)
        below = index + 1
        while below < len(lines) and indents[below] > indents[index]:
            branch = _branch_of(lines[below], line, children)
            children[branch], below = read(below, row + 1)
        if line.card is None:
            return {}, below
        for branch in line.branches:
            if branch not in children:
                raise ProgramError(messages.MISSING_LINE(card=line.card, branch=branch), line.number)
        return {"card": line.card.value, "numbers": list(line.numbers), **children}, below

    if lines[0].branch:
        raise ProgramError(messages.BRANCH_AT_TOP(branch=lines[0].branch), lines[0].number)
    sketch, end = read(0, 1)
    if end < len(lines):
        raise ProgramError(messages.SECOND_TOP_CARD(), lines[end].number)
    return sketch


def _branch_of(line: _Line, parent: _Line, taken: dict[str, Sketch]) -> str:
    if parent.card is None:
        raise ProgramError(messages.BELOW_A_GAP(line=parent.number), line.number)
    if parent.card.is_action:
        raise ProgramError(messages.BELOW_AN_ACTION(card=parent.card, line=parent.number), line.number)
    if line.branch is None or line.branch not in parent.card.branches:
        wanted = messages.NEEDS_THEN if parent.card is Card.SET else messages.NEEDS_YES_OR_NO
        raise ProgramError(wanted(card=parent.card, line=parent.number), line.number)
    if line.branch in taken:
        raise ProgramError(messages.BRANCH_TWICE(card=parent.card, line=parent.number, branch=line.branch), line.number)
    return line.branch
