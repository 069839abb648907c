"""Lists the ways to change one card of a program."""

from collections.abc import Iterator
from dataclasses import dataclass

from robots.engine.cards import NUMBER_CARDS, Card
from robots.engine.idle import reachable_places
from robots.engine.program import Program

FACES = tuple((card, numbers) for card in Card for numbers in (NUMBER_CARDS if card.takes_numbers else [()]))
"""Every card, with every number card that it can hold."""


@dataclass(frozen=True)
class Change:
    """`new` takes a place in `original`."""

    original: Program
    place: int
    new: Program

    @property
    def program(self) -> Program:
        """The whole program after the change."""
        return self.original.replace(self.place, self.new)


def one_card_changes(program: Program) -> Iterator[Change]:
    """Each card that can be reached, swapped for every other that has the same branches.

    Actions and number cards come first: they are few, so a search that runs out of time has still seen them all.
    """
    places = sorted(reachable_places(program))
    for swapping_conditions in (False, True):
        for place in places:
            node = program.at(place)
            for card, numbers in FACES:
                fits = card.branches == node.card.branches and (card, numbers) != (node.card, node.numbers)
                if fits and swapping_conditions == (card is not node.card and not card.is_action):
                    yield Change(program, place, Program(card, numbers, node.children))
