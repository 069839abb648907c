"""Reads a program from decoded JSON."""

from itertools import count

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
from robots.engine.spelling import card_named, quoted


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
            raise ProgramError(f"At {' > '.join(path)}: {error}" if path else str(error)) from None
        return Program(card, numbers, tuple(read(child, (*path, branch)) for branch, child in children.items()))

    return read(data, ())


def _parts(node: object) -> tuple[Card, tuple[int, ...], dict[str, object]]:
    if not isinstance(node, dict) or not isinstance(node.get("card"), str):
        raise ProgramError('A card is a JSON object with its name under "card", like {"card": "attack"}.')
    card = card_named(node["card"])
    for key in node:
        if key not in ("card", "numbers", *card.branches):
            raise ProgramError(f'"{card}" cannot have {quoted(str(key))}. Take it away.')
    listed = node.get("numbers", [])
    if not isinstance(listed, list | tuple) or any(type(number) is not int for number in listed[:8]):
        raise ProgramError(f'The numbers of "{card}" must be a list of whole numbers, like [1, 2].')
    numbers = tuple(sorted(listed[:8]))
    check_numbers(card, numbers)
    for branch in card.branches:
        if node.get(branch) is None:
            raise ProgramError(f'"{card}" needs a "{branch}" card below it.')
    return card, numbers, {branch: node[branch] for branch in card.branches}
