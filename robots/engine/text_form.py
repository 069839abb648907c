"""Reads a program from text as people type it, or from a file as they save it."""

import codecs
import json
import re
import unicodedata
from dataclasses import dataclass

from robots.engine.cards import Card
from robots.engine.json_form import read_json
from robots.engine.program import (
    MAX_CARDS,
    MAX_ROWS,
    TOO_MANY_CARDS,
    TOO_MANY_ROWS,
    Program,
    ProgramError,
    check_numbers,
)
from robots.engine.spelling import card_named, quoted

MAX_CHARACTERS = 200_000
"""Room for the biggest program as JSON with a wide indent, or as text with a long comment on every line."""
MAX_BYTES = 4 * MAX_CHARACTERS + 4
_TOO_LONG = f"This is too big for a program: it may have at most {MAX_CHARACTERS:,} characters and {MAX_CARDS} cards."
_NOT_TEXT = "This is not plain text. Save the program as a plain text file (.txt) and try again."

# What word processors, phones and chat apps put in: dashes, curly quotes and invisible marks.
_PLAIN = (
    dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
    | dict.fromkeys(map(ord, "\u201c\u201d\u201e"), '"')
    | dict.fromkeys(map(ord, "\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\u202a\u202c\x1a"), "")
)
_BRANCH = re.compile(r"(yes|no|then)\b\s*:?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class _Line:
    number: int
    indent: str
    branch: str | None
    card: Card
    numbers: tuple[int, ...]


def parse_program(data: str | bytes) -> Program:
    """A program from the text form or from JSON, whichever this is."""
    text = _tidy(data if isinstance(data, str) else _decode(data))
    if not text.lstrip().startswith(("{", "[")):
        return read_text(text)
    try:
        decoded = json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise ProgramError(TOO_MANY_ROWS) from None
    except json.JSONDecodeError as error:
        raise ProgramError(f"This JSON is broken at column {error.colno} ({error.msg}).", error.lineno) from None
    except ProgramError:
        raise
    except ValueError:  # Python refuses integers of thousands of digits.
        raise ProgramError("This JSON holds a number that is far too long. Use numbers from 1 to 5.") from None
    return read_json(decoded)


def read_text(text: str) -> Program:
    lines: list[_Line] = []
    for number, raw in enumerate(re.split("\r\n|[\r\n\u2028\u2029\x85]", _tidy(text)), 1):
        if content := raw.partition("#")[0].rstrip():
            if len(lines) == MAX_CARDS:
                raise ProgramError(TOO_MANY_CARDS, number)
            try:
                lines.append(_read_line(number, content))
            except ProgramError as error:
                raise ProgramError(str(error), number) from None
    if not lines:
        raise ProgramError('This program is empty. Start with a card, such as "attack".')
    # The order of the lines allows only one tree, so any tab width that fits gives the same program.
    errors = []
    for tab_width in (4, 8, 2):
        try:
            return _build(lines, tab_width)
        except ProgramError as error:
            errors.append(error)
    raise errors[0]


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data: dict[str, object] = {}
    for key, value in pairs:
        if key in data:
            raise ProgramError(f"A card has {quoted(key)} twice. Take one away.")
        data[key] = value
    return data


def _decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ProgramError(_TOO_LONG)
    if data.startswith(b"{\\rtf"):
        raise ProgramError(_NOT_TEXT)
    encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")  # What older Windows editors call "ANSI".
    if re.search("[\x00-\x08]", text):
        raise ProgramError(_NOT_TEXT)
    return text


def _tidy(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise ProgramError(_TOO_LONG)
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def _read_line(number: int, content: str) -> _Line:
    words = content.lstrip()
    indent = content[: len(content) - len(words)]
    branch = None
    if labelled := _BRANCH.match(words):
        branch, words = labelled[1].lower(), words[labelled.end() :]
        if not words:
            raise ProgramError(f'Write a card after "{branch}:", on the same line.')
    elif re.match(r"[^:]{1,10}:\s*[^\W\d]", words):
        raise ProgramError(f'{quoted(words.partition(":")[0])} is not a branch. Write "yes:", "no:" or "then:".')
    # A phone turns two spaces into a full stop, and people end a condition with a colon or a question mark.
    words = words.rstrip(".:? ")
    name = re.split(r"(?<= )-(?=[0-9])|[0-9]", words, maxsplit=1)[0]
    card = card_named(name.rstrip(": \t") or words)
    numbers = _read_numbers(words[len(name) :])
    check_numbers(card, numbers)
    return _Line(number, indent, branch, card, numbers)


def _read_numbers(text: str) -> tuple[int, ...]:
    numbers: list[int] = []
    for part in re.sub(r" ?- ?", "-", " ".join(text.replace(",", " ").split())).split():
        if not (run := re.fullmatch(r"([1-5])(?:-([1-5]))?", part)):
            raise ProgramError(f'{quoted(part)} is not a number from 1 to 5. Write numbers like "1 2 3" or "1-3".')
        first, last = sorted((int(run[1]), int(run[2] or run[1])))
        numbers.extend(range(first, last + 1))
    return tuple(sorted(numbers))


def _build(lines: list[_Line], tab_width: int) -> Program:
    indents = [len(line.indent.expandtabs(tab_width)) for line in lines]

    def read(index: int, row: int) -> Program:
        line, children = lines[index], dict[str, Program]()
        if row > MAX_ROWS:
            raise ProgramError(TOO_MANY_ROWS, line.number)
        below = index + 1
        while below < len(lines) and indents[below] > indents[index]:
            branch = _branch_of(lines[below], line, children)
            children[branch] = read(below, row + 1)
            below += children[branch].size
        for branch in line.card.branches:
            if branch not in children:
                message = f'"{line.card}" needs a "{branch}:" line below it, indented further than it is.'
                raise ProgramError(message, line.number)
        return Program(line.card, line.numbers, tuple(children[branch] for branch in line.card.branches))

    if lines[0].branch:
        raise ProgramError(f'The top card stands alone. Take away "{lines[0].branch}:".', lines[0].number)
    program = read(0, 1)
    if program.size < len(lines):
        message = "A program has only one top card. Indent this line under a condition, or take it away."
        raise ProgramError(message, lines[program.size].number)
    return program


def _branch_of(line: _Line, parent: _Line, taken: dict[str, Program]) -> str:
    above = f'"{parent.card}" on line {parent.number}'
    if parent.card.is_action:
        raise ProgramError(f"Nothing can come below the action {above}. Check this line's indent.", line.number)
    if line.branch is None or line.branch not in parent.card.branches:
        wanted = " or ".join(f'"{branch}:"' for branch in parent.card.branches)
        raise ProgramError(f"A card below {above} must start with {wanted}.", line.number)
    if line.branch in taken:
        raise ProgramError(f'{above} already has a "{line.branch}:" card. Check this line\'s indent.', line.number)
    return line.branch
