"""Reads a program from decoded JSON."""

from itertools import count

from robots.engine import messages
from robots.engine.cards import Card
from robots.engine.program import (
    MAX_CARDS,
    MAX_ROWS,
    TOO_MANY_CARDS,
    TOO_MANY_ROWS,
    Program,
    ProgramError,
    check_numbers,
)
from robots.engine.spelling import card_in_json, shortened


def read_json(data: object) -> Program:
    cards = count(1)

    def read(node: object, path: tuple[str, ...]) -> Program:
        if len(path) >= MAX_ROWS:
            raise ProgramError(TOO_MANY_ROWS)
        if next(cards) > MAX_CARDS:
            raise ProgramError(TOO_MANY_CARDS)
        try:
            card, numbers, children = _parts(node)
        except ProgramError as error:
            if not path:
                raise
            raise ProgramError(messages.AT_PATH(path=" > ".join(path), problem=error.message)) from None
        return Program(card, numbers, tuple(read(child, (*path, branch)) for branch, child in children.items()))

    return read(data, ())


def _parts(node: object) -> tuple[Card, tuple[int, ...], dict[str, object]]:
    if not isinstance(node, dict) or not isinstance(node.get("card"), str):
        raise ProgramError(messages.NOT_AN_OBJECT())
    card = card_in_json(node["card"].removesuffix("."))
    for key in node:
        if key not in ("card", "numbers", *card.branches):
            raise ProgramError(messages.UNKNOWN_KEY(name=card, key=shortened(str(key))))
    listed = node.get("numbers", [])
    if not isinstance(listed, list | tuple) or not all(map(_is_whole, listed[:8])):
        raise ProgramError(messages.NOT_A_LIST(name=card))
    numbers = tuple(sorted(map(int, listed[:8])))
    check_numbers(card, numbers)
    for branch in card.branches:
        if node.get(branch) is None:
            raise ProgramError(messages.MISSING_KEY(name=card, key=branch))
    return card, numbers, {branch: node[branch] for branch in card.branches}


def _is_whole(number: object) -> bool:
    """Spreadsheets and other programs also write 2 as 2.0 or "2"."""
    if isinstance(number, str):
        return len(number) == 1 and number.isdecimal()
    return type(number) is int or (type(number) is float and number.is_integer())
