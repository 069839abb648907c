"""A program: an immutable tree of cards that is valid by construction."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from robots.engine import messages
from robots.engine.cards import NUMBER_CARDS, Card
from robots.engine.words import branch_name, card_label
from robots.messages import ENGLISH, Language

MAX_CARDS = 255
MAX_ROWS = 32
TOO_MANY_CARDS = messages.TOO_MANY_CARDS(most=MAX_CARDS)
TOO_MANY_ROWS = messages.TOO_MANY_ROWS(most=MAX_ROWS)


class ProgramError(ValueError):
    """What is wrong with a program, in words for its author. `line` counts from 1, and is set for text."""

    def __init__(self, message: str, line: int | None = None) -> None:
        self.message = message if line is None else messages.AT_LINE(line=line, problem=message)
        super().__init__(self.message)
        self.line = line


def check_numbers(card: Card, numbers: tuple[int, ...]) -> None:
    if not card.takes_numbers:
        if numbers:
            raise ProgramError(messages.TAKES_NO_NUMBERS(card=card))
    elif not numbers:
        raise ProgramError(messages.NEEDS_NUMBERS(card=card))
    elif numbers not in NUMBER_CARDS:
        shown = " ".join(str(number) if abs(number) < 10**6 else "…" for number in numbers[:8])
        raise ProgramError(messages.NO_NUMBER_CARD(numbers=shown))


@dataclass(frozen=True, repr=False)
class Program:
    """A card with its numbers and the programs below it, in the order of `card.branches`.

    A card's *place* is its index in `walk()`: the top card is 0, and a YES branch comes before its NO branch.
    That is also its line in `to_text()`, counted from 0.
    """

    card: Card
    numbers: tuple[int, ...] = ()
    children: tuple["Program", ...] = ()
    size: int = field(init=False, compare=False)
    """How many cards, not counting number cards."""
    depth: int = field(init=False, compare=False)
    """How many rows."""

    def __post_init__(self) -> None:
        put = object.__setattr__
        put(self, "card", Card(self.card))
        put(self, "numbers", tuple(self.numbers))
        put(self, "children", tuple(self.children))
        put(self, "size", 1 + sum(child.size for child in self.children))
        put(self, "depth", 1 + max((child.depth for child in self.children), default=0))
        check_numbers(self.card, self.numbers)
        if len(self.children) != len(self.card.branches):
            wanted = (messages.NEEDS_NO_CARD, messages.NEEDS_ONE_CARD, messages.NEEDS_TWO_CARDS)
            raise ProgramError(wanted[len(self.card.branches)](card=self.card))
        if self.size > MAX_CARDS:
            raise ProgramError(TOO_MANY_CARDS)
        if self.depth > MAX_ROWS:
            raise ProgramError(TOO_MANY_ROWS)

    def __repr__(self) -> str:
        return f"Program.from_text({self.to_text()!r})"

    @classmethod
    def from_text(cls, text: str) -> "Program":
        from robots.engine.text_form import read_text  # That module builds programs, so it imports this one.

        return read_text(text)

    @classmethod
    def from_json(cls, data: object) -> "Program":
        """From decoded JSON. `parse_program` takes the undecoded kind."""
        from robots.engine.json_form import read_json  # That module builds programs, so it imports this one.

        return read_json(data)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"card": self.card.value}
        if self.numbers:
            data["numbers"] = list(self.numbers)
        return data | {branch: child.to_json() for branch, child in self.branches}

    def to_text(self, language: Language = ENGLISH) -> str:
        """One line per card, each ended by a newline. `from_text` reads it in any language that has a catalogue."""
        return "".join(f"{line}\n" for line in self._lines("", 0, language))

    def _lines(self, prefix: str, row: int, language: Language) -> Iterator[str]:
        yield "  " * row + prefix + card_label(self.label, language)
        for branch, child in self.branches:
            yield from child._lines(f"{branch_name(branch, language)}: ", row + 1, language)

    @property
    def label(self) -> str:
        """The top card as the text form writes it, such as "enemy 1 2"."""
        return " ".join([self.card.value, *map(str, self.numbers)])

    @property
    def branches(self) -> tuple[tuple[str, "Program"], ...]:
        """Each child with its branch's name."""
        return tuple(zip(self.card.branches, self.children, strict=True))

    @cached_property
    def digest(self) -> str:
        """SHA-256, in hex, of the canonical JSON: sorted keys and no spaces."""
        return hashlib.sha256(json.dumps(self.to_json(), sort_keys=True, separators=(",", ":")).encode()).hexdigest()

    def walk(self) -> Iterator["Program"]:
        """Every card, with what hangs below it, in order of place."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.children))

    def at(self, place: int) -> "Program":
        """The card at a place, with what hangs below it."""
        if place == 0:
            return self
        index, within = self._child_holding(place)
        return self.children[index].at(within)

    def replace(self, place: int, new: "Program") -> "Program":
        """A copy with `new` instead of the card at a place and all below it."""
        if place == 0:
            return new
        index, within = self._child_holding(place)
        changed = self.children[index].replace(within, new)
        return Program(self.card, self.numbers, (*self.children[:index], changed, *self.children[index + 1 :]))

    def _child_holding(self, place: int) -> tuple[int, int]:
        if not 0 < place < self.size:
            raise IndexError(f"This program has no card at place {place}.")
        first = self.children[0].size
        return (0, place - 1) if place <= first else (1, place - 1 - first)
