"""How alike two programs' trees are, to tell a changed copy from work of one's own."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TypeVar

from robots.engine.program import Program

Name = TypeVar("Name")

CLOSE = 0.7
"""The least `closeness` of a changed copy."""
TELLING_CARDS = 8
"""Fewer cards in common prove nothing: a sensible first bot can have seven of `dodger`'s."""
OTHER_NUMBERS = 0.5
"""What a card counts for if its number card has been changed."""


@lru_cache(maxsize=4096)
def shared_cards(first: Program, second: Program) -> float:
    """How many cards can be matched up between two trees, each in the same branch below the one before.

    Cards may have been swapped for others, or put in above any part of either tree.
    """
    ours, theirs = list(first.walk()), list(second.walk())
    our_branches, their_branches = _branch_places(ours), _branch_places(theirs)

    @cache
    def below(a: int, b: int) -> float:
        top = 0 if ours[a].card != theirs[b].card else 1 if ours[a].numbers == theirs[b].numbers else OTHER_NUMBERS
        matched = top + sum(map(below, our_branches[a], their_branches[b]))
        skipped = [below(child, b) for child in our_branches[a]] + [below(a, child) for child in their_branches[b]]
        return max([matched, *skipped])

    return below(0, 0)


def closeness(first: Program, second: Program) -> float:
    """The share of both trees' cards that they have in common: 1 for the same tree, and 0 for none."""
    return 2 * shared_cards(first, second) / (first.size + second.size)


def is_close(program: Program, original: Program) -> bool:
    """Whether it is the original with a few changes, or holds all of it among any number of other cards."""
    if original.size >= TELLING_CARDS and original in program.walk():
        return True
    at_most = 2 * min(program.size, original.size) / (program.size + original.size)
    return at_most >= CLOSE and closeness(program, original) >= CLOSE


def based_on(program: Program, originals: Mapping[Name, Program]) -> Name | None:
    """Which of them it is closest to, if it is too close to have come about by chance."""
    close = [name for name, original in originals.items() if is_close(program, original)]
    telling = [name for name in close if shared_cards(program, originals[name]) >= TELLING_CARDS]
    return max(telling, key=lambda name: closeness(program, originals[name]), default=None)


def _branch_places(cards: list[Program]) -> list[tuple[int, ...]]:
    """For each place, those of the cards right below it."""
    return [
        (place + 1, place + 1 + card.children[0].size)[: len(card.children)] if card.children else ()
        for place, card in enumerate(cards)
    ]
