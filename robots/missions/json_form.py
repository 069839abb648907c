"""Reads a mission from JSON, and says exactly what is wrong with a bad one."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import partial
from typing import Any, TypeVar

from robots.decoding import NotTextError, likeliest_encoding
from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, arena
from robots.engine.arena import FULL_LIFE, HEADINGS, MAX_ROBOTS, SIDE, TURN_LIMIT
from robots.engine.cards import ACTIONS, Card
from robots.engine.messages import AT_LINE, AT_PATH, BROKEN_JSON
from robots.engine.program import MAX_CARDS, Program, ProgramError
from robots.engine.spelling import card_in_json, shortened
from robots.engine.text_form import LEGACY_ENCODINGS, parse_program
from robots.missions import messages
from robots.missions.budget import check_budget
from robots.missions.games import ask
from robots.missions.mission import MAX_STARS, Goal, Mission, MissionError, Opener, Rival, Square, Star, Start

MAX_CHARACTERS = 200_000
MAX_BYTES = 4 * MAX_CHARACTERS + 4
MAX_NAME, MAX_STORY = 100, 1_000  # Characters.
MAX_HINTS = 5
MAX_ITEMS = 100
"""In a list of squares or cards, where repeats are passed over."""

Item = TypeVar("Item")
Reader = Callable[[object], Any]


class _PlacedError(MissionError):
    def __init__(self, path: str, problem: str) -> None:
        super().__init__(AT_PATH(path=path, problem=problem))
        self.path, self.problem = path, problem


def parse_mission(data: str | bytes) -> Mission:
    """From JSON text, or from a file as people save it."""
    return parse_with_solution(data)[0]


def parse_with_solution(data: str | bytes) -> tuple[Mission, Program | None]:
    """Also the solution that the file claims, which nothing here has judged."""
    decoded = _decoded(data)
    if isinstance(decoded, dict) and "mission" in decoded:  # As `tablebots missions --json` prints one.
        entry = _fields(decoded, _ENTRY, "mission")
        return entry["mission"], entry.get("solution")
    mission = read_json(decoded)
    return mission, _program(claimed) if (claimed := decoded.get("solution")) is not None else None


def _decoded(data: str | bytes) -> Any:
    if len(data) > (MAX_CHARACTERS if isinstance(data, str) else MAX_BYTES):
        raise MissionError(messages.TOO_LONG(limit=MAX_CHARACTERS))
    if isinstance(data, bytes):
        try:
            return _decoded(data.decode(likeliest_encoding(data, LEGACY_ENCODINGS), "replace") if data else "")
        except NotTextError:
            raise MissionError(messages.NOT_TEXT()) from None
    if not (text := data.lstrip("\ufeff").rstrip("\x1a")).strip():
        raise MissionError(messages.EMPTY())
    try:
        # Not strict, so that a rival's program may be pasted in with its line breaks.
        return json.loads(text, object_pairs_hook=_without_repeats, strict=False)
    except RecursionError:
        raise MissionError(messages.TOO_DEEP()) from None
    except json.JSONDecodeError as error:
        problem = BROKEN_JSON(column=error.colno, detail=error.msg)
        raise MissionError(AT_LINE(line=error.lineno, problem=problem)) from None
    except MissionError:
        raise
    except ValueError:  # Python refuses integers of thousands of digits.
        raise MissionError(messages.LONG_NUMBER()) from None


def read_json(data: object, *, stored: bool = False) -> Mission:
    """One that was `stored` has met the budget before, which can take a second to find out."""
    if not isinstance(data, dict):
        raise MissionError(messages.NOT_A_MISSION())
    fields = _fields(data, _MISSION, "title", "turns", "goal")
    fields.pop("solution", None)
    opener, pass_chance = fields.pop("opener", None), fields.pop("pass", 1.0)
    if opener:
        with _at("opener"), _at("start"):
            opener["start"] = _placements(opener["start"], 1 + len(fields.get("rivals", ())))
    mission = Mission(**fields, pass_chance=pass_chance, opener=opener and Opener(**opener))
    if not mission.starts:
        raise MissionError(messages.NO_START())
    if mission.starter:
        with _at("starter"):
            mission.check(mission.starter)
    with _at("opener"):
        ask(mission)
    if not stored:
        check_budget(mission)
    return mission


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data: dict[str, object] = {}
    for key, value in pairs:
        if key in data:
            raise MissionError(messages.KEY_TWICE(key=shortened(key)))
        data[key] = value
    return data


@contextmanager
def _at(step: str | int) -> Iterator[None]:
    """Adds a key, or a place in a list, to the path of any error."""
    try:
        yield
    except _PlacedError as error:
        raise _PlacedError(f"{step} > {error.path}", error.problem) from None
    except (MissionError, ProgramError) as error:
        raise _PlacedError(str(step), error.message) from None


def _fields(data: object, readers: dict[str, Reader], *required: str) -> dict[str, Any]:
    """An object's values, each read by its key's reader. A null counts as left out."""
    if not isinstance(data, dict):
        raise MissionError(messages.NOT_AN_OBJECT(keys=list(readers)))
    for key in data:
        if key not in readers:
            typed = shortened(str(key))
            if near := get_close_matches(typed.lower(), readers, n=1):
                raise MissionError(messages.MISSPELT_KEY(typed=typed, key=near[0]))
            raise MissionError(messages.UNKNOWN_KEY(typed=typed, keys=list(readers)))
    fields = {}
    for key, read in readers.items():
        if data.get(key) is not None:
            with _at(key):
                fields[key] = read(data[key])
        elif key in required:
            raise MissionError(messages.MISSING_KEY(key=key))
    return fields


def _list(data: object, read: Callable[[object], Item], most: int) -> tuple[Item, ...]:
    if not isinstance(data, list | tuple):
        raise MissionError(messages.NOT_A_LIST())
    if len(data) > most:
        raise MissionError(messages.LONG_LIST(count=len(data), limit=most))
    items = []
    for number, item in enumerate(data, 1):
        with _at(number):
            items.append(read(item))
    return tuple(items)


def _some(data: object, read: Callable[[object], Item]) -> tuple[Item, ...]:
    """At least one item, each once."""
    if not (items := _list(data, read, MAX_ITEMS)):
        raise MissionError(messages.EMPTY_LIST())
    return tuple(dict.fromkeys(items))


def _whole(data: object, most: int) -> int:
    """Spreadsheets and other programs also write 2 as 2.0 or "2"."""
    if isinstance(data, str) and data.isdecimal() and len(data) <= len(str(most)):
        data = int(data)
    if isinstance(data, bool) or not isinstance(data, int | float) or data not in range(1, most + 1):
        raise MissionError(messages.NOT_WHOLE(least=1, most=most))
    return int(data)


def _chance(data: object) -> float:
    if isinstance(data, bool) or not isinstance(data, int | float) or not 0 <= data <= 1:
        raise MissionError(messages.NOT_A_CHANCE())
    return float(data)


def _flag(data: object) -> bool:
    if not isinstance(data, bool):
        raise MissionError(messages.NOT_A_FLAG())
    return data


def _words(data: object, most: int = MAX_STORY) -> str:
    """On one line, and without what a terminal or a database would choke on."""
    if isinstance(data, str) and len(data) <= most:
        shown = "".join(" " if c < " " or "\x7f" <= c <= "\x9f" or "\ud800" <= c <= "\udfff" else c for c in data)
        if words := " ".join(shown.split()):
            return words
    raise MissionError(messages.NOT_WORDS(limit=most))


def _square(data: Any) -> Square:
    match data:
        case [x, y] if all(not isinstance(part, bool) and part in range(SIDE) for part in (x, y)):
            return int(x), int(y)
    raise MissionError(messages.NOT_A_SQUARE())


def _headings(data: object) -> str:
    """Also "n, e" and ["N", "E"]."""
    if isinstance(data, str | list | tuple) and len(data) <= MAX_ITEMS and all(isinstance(one, str) for one in data):
        letters = {one.upper() for one in data} - {" ", ","}
        if letters and letters <= set(HEADINGS):
            return "".join(heading for heading in HEADINGS if heading in letters)
    raise MissionError(messages.NOT_HEADINGS())


def _card(data: object, among: tuple[Card, ...] = tuple(Card)) -> Card:
    if not isinstance(data, str) or (card := card_in_json(data)) not in among:
        raise MissionError(messages.NOT_A_CARD(card=Card.FORWARD))
    return card


def _program(data: object) -> Program:
    """The text form, JSON, or the name of a built-in bot."""
    if isinstance(data, dict):
        return Program.from_json(data)
    if not isinstance(data, str):
        raise MissionError(messages.NOT_A_PROGRAM(card=Card.ATTACK))
    return _BOTS.get(data.strip().lower()) or parse_program(data)


def _rival(data: object) -> Rival:
    fields = _fields(data, {"program": _program, **_START, "name": partial(_words, most=MAX_NAME)}, "program")
    program = fields.pop("program")
    name = fields.pop("name", None) or next((name for name, bot in _BOTS.items() if bot == program), "")
    return Rival(program, Start(**fields), name)


def _goal(data: object) -> Goal:
    if (goal := Goal(**_fields(data, _GOAL))) == Goal():
        raise MissionError(messages.NO_GOAL(keys=list(_GOAL)))
    return goal


def _star(data: object) -> Star:
    if len(fields := _fields(data, {"cards": partial(_whole, most=MAX_CARDS), "chance": _chance})) != 1:
        raise MissionError(messages.NOT_A_STAR())
    return Star(**fields)


def _placements(data: Any, count: int) -> tuple[arena.Placement, ...]:
    try:
        return arena.read_start(data, count)
    except ValueError:
        raise MissionError(messages.NOT_A_START()) from None


_BOTS = HOUSE_BOTS | BOSSES | GUARDS
_squares, _life, _turns = (
    partial(_some, read=_square),
    partial(_whole, most=FULL_LIFE),
    partial(_whole, most=TURN_LIMIT),
)
_START: dict[str, Reader] = {"squares": _squares, "headings": _headings, "life": _life}
_GOAL: dict[str, Reader] = {"visit": _squares, "defeat": _flag, "life": _life, "survive": _flag, "unharmed": _flag}
_OPENER: dict[str, Reader] = {
    "program": _program,
    "start": partial(_list, read=lambda placement: placement, most=MAX_ROBOTS),
    "choices": partial(_some, read=partial(_card, among=ACTIONS)),
    "turn": _turns,
}
_MISSION: dict[str, Reader] = {
    "title": partial(_words, most=MAX_NAME),
    "turns": _turns,
    "start": lambda data: Start(**_fields(data, _START)),
    "rivals": partial(_list, read=_rival, most=MAX_ROBOTS - 1),
    "goal": _goal,
    "cards": partial(_some, read=_card),
    "max_cards": partial(_whole, most=MAX_CARDS),
    "pass": _chance,
    "story": _words,
    "hints": partial(_list, read=_words, most=MAX_HINTS),
    "starter": _program,
    "opener": lambda data: _fields(data, _OPENER, "program", "start", "choices"),
    "stars": partial(_list, read=_star, most=MAX_STARS - 1),
    "solution": _program,
}
_ENTRY: dict[str, Reader] = {
    "mission": read_json,
    "solution": _program,
    **dict.fromkeys(("slug", "par", "par_proven", "three_stars"), lambda _unused: None),
}
