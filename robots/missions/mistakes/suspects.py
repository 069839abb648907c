"""Small changes that would undo a misunderstanding. Each is only a suspicion until it has been tried."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from robots.engine.cards import NUMBER_CARDS, Card
from robots.engine.program import Program
from robots.messages import Message
from robots.missions.mistakes import messages

MOST_CHANGES = 40
"""Of each kind, from the top card down. That is all of them for nearly any program of 15 cards."""


@dataclass(frozen=True)
class Suspect:
    place: int
    card: Program
    """The one at that place, as it is."""
    mended: Program
    """The whole program."""
    everywhere: bool = False

    @property
    def other(self) -> str:
        return self.mended.at(self.place).label

    @property
    def is_swap(self) -> bool:
        return self.other == self.card.label

    @property
    def question(self) -> Message:
        if self.is_swap:
            return messages.ASK_SWAPPED(card=self.card.label)
        return (
            messages.ASK_MEMORY() if self.card.card in (Card.SET, Card.IF) else messages.ASK_COUNT(card=self.card.label)
        )


def swaps(program: Program) -> Iterator[Suspect]:
    """Each question with its branches swapped, and then all of them at once. A coin's can't be the wrong way round."""
    questions = [(place, node) for place, node in enumerate(program.walk()) if _asks(node)]
    for place, node in questions[: MOST_CHANGES - 1]:
        yield Suspect(place, node, program.replace(place, Program(node.card, node.numbers, node.children[::-1])))
    if len(questions) > 1:
        yield Suspect(*questions[0], _mirrored(program), everywhere=True)


def numbers_one_off(program: Program) -> Iterator[Suspect]:
    """Each number card with its first number, its last, or the whole run moved by one."""
    for place, node in enumerate(program.walk()):
        for numbers in NUMBER_CARDS if node.numbers else ():
            if (numbers[0] - node.numbers[0], numbers[-1] - node.numbers[-1]) in _ONE_OFF:
                yield Suspect(place, node, program.replace(place, Program(node.card, numbers, node.children)))


def in_time(suspects: Iterable[Suspect], deadline: float) -> Iterator[Suspect]:
    """Until that moment of `time.thread_time`, which a busy machine doesn't bring nearer."""
    for suspect in islice(suspects, MOST_CHANGES):
        if time.thread_time() >= deadline:
            return
        yield suspect


_ONE_OFF = {(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1)}


def _asks(node: Program) -> bool:
    return len(node.children) == 2 and node.card is not Card.COIN


def _mirrored(node: Program) -> Program:
    children = tuple(map(_mirrored, node.children))
    return Program(node.card, node.numbers, children[::-1] if _asks(node) else children)
