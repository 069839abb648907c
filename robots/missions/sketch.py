"""A program with gaps, and the ways to fill a gap that a smallest passing program could need.

Each way that is left out has a twin of the same size that behaves alike, or makes a program that has an idle card.
"""

from collections.abc import Iterator
from functools import cache

from robots.engine.behaviour import situations_where
from robots.engine.cards import NUMBER_CARDS, Card
from robots.engine.program import Program

Outcome = tuple[float, int, int]
"""A chance, an action's place among those on offer, and the numbers stored, as bits."""


class Node:
    """A card, or a gap while `card` is None."""

    __slots__ = ("bits", "card", "children", "numbers", "reach", "sibling", "stored")

    def __init__(self, reach: int, stored: int) -> None:
        self.reach, self.stored = reach, stored
        """As bits: the situations that lead here, and the numbers that are stored on the way."""
        self.card: Card | None = None
        self.numbers: tuple[int, ...] = ()
        self.bits = 0
        """An action's place; the numbers of `set` and `if`; or the situations in which the answer is YES."""
        self.children: tuple[Node, ...] = ()
        self.sibling: Node | None = None


class Sketch:
    """Grows into programs of at most `size` cards, for a robot that meets only the situations in `reach`."""

    def __init__(self, cards: tuple[Card, ...], size: int, reach: int) -> None:
        self.top = Node(reach, 0)
        self._actions = actions_among(cards)
        self._senses = tuple(card for card in _SENSES if card in cards)
        self._coin = Card.COIN in cards
        self._memories = _memory_numbers(size) if Card.SET in cards and Card.IF in cards else ()
        self._spare, self._sets, self._ifs = size - 1, 0, 0

    def fill(self, gap: Node) -> Iterator[None]:
        """Puts each card in the gap in turn, and leaves it empty again."""
        for gap.bits, gap.card in enumerate(self._actions):
            if not (gap.sibling and gap.sibling.card is gap.card):
                yield
        for card, gap.numbers, gap.bits in self._others(gap):  # noqa: B020
            cost, is_set, is_if = len(card.branches), card is Card.SET, card is Card.IF
            sets, ifs = self._sets + is_set, self._ifs + is_if
            # Either of `set` and `if` is idle without the other, so there must be room left for that.
            if self._spare - cost < (2 if sets and not ifs else 1 if ifs and not sets else 0):
                continue
            gap.card, gap.children = card, _gaps_below(gap, card)
            self._spare, self._sets, self._ifs = self._spare - cost, sets, ifs
            yield
            self._spare, self._sets, self._ifs = self._spare + cost, sets - is_set, ifs - is_if
        gap.card, gap.numbers, gap.children = None, (), ()

    def _others(self, gap: Node) -> Iterator[tuple[Card, tuple[int, ...], int]]:
        if self._spare >= 2:
            yield from _questions(self._senses, gap.reach)
            if self._coin:
                yield Card.COIN, (), 0
        for numbers in self._memories if self._spare else ():
            bits = sum(1 << number for number in numbers)
            if bits & ~gap.stored:
                yield Card.SET, numbers, bits
            if not bits & gap.stored:
                yield Card.IF, numbers, bits

    def outcomes(self, situation: int, memory: int) -> list[Outcome] | Node:
        """What the program may do, or a gap that it comes to."""
        outcomes, waiting = [], [(1.0, self.top)]
        while waiting:
            chance, node = waiting.pop()
            while node.children:
                if node.card is Card.COIN:
                    chance /= 2
                    waiting.append((chance, node.children[1]))
                    yes = 1
                elif node.card is Card.IF:
                    yes = (memory | node.stored) & node.bits
                else:
                    yes = node.card is Card.SET or node.bits >> situation & 1
                node = node.children[0 if yes else 1]
            if node.card is None:
                return node
            outcomes.append((chance, node.bits, node.stored))
        return outcomes

    def first_gap(self) -> Node | None:
        waiting = [self.top]
        while waiting:
            if (node := waiting.pop()).card is None:
                return node
            waiting.extend(node.children)
        return None

    def program(self, node: Node | None = None) -> Program:
        """With any action in each gap that is left."""
        node = node or self.top
        return Program(node.card or self._actions[0], node.numbers, tuple(map(self.program, node.children)))


_SENSES = (Card.ENEMY, Card.EDGE, Card.THREATENED, Card.FACE_TO_FACE, Card.LIFE)


def actions_among(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card.is_action)


def _gaps_below(gap: Node, card: Card) -> tuple[Node, ...]:
    if card is Card.SET:
        return (Node(gap.reach, gap.stored | gap.bits),)
    reaches = (gap.reach & gap.bits, gap.reach & ~gap.bits) if card in _SENSES else (gap.reach, gap.reach)
    yes, no = (Node(reach, gap.stored) for reach in reaches)
    yes.sibling, no.sibling = no, yes
    return yes, no


@cache
def _questions(senses: tuple[Card, ...], reach: int) -> list[tuple[Card, tuple[int, ...], int]]:
    """One question for each way to split these situations in two. YES and NO can change places."""
    questions, seen = [], {0, reach}
    for card in senses:
        for numbers in NUMBER_CARDS if card.takes_numbers else [()]:
            if (yes := situations_where(card, numbers) & reach) not in seen:
                seen |= {yes, reach & ~yes}
                questions.append((card, numbers, yes))
    return questions


def _memory_numbers(size: int) -> tuple[tuple[int, ...], ...]:
    """All that matters is which `set` cards share a number with which `if` cards.

    If one of the two kinds has only one card, the number 1 will do for all. If it has two, they can be 1 and 2, and
    the other kind 1, 2 or both. Two of each kind take 7 cards, and three of each take 10.
    """
    return ((1,),) if size < 7 else ((1,), (2,), (1, 2)) if size < 10 else NUMBER_CARDS
