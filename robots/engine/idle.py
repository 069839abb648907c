"""Finds the cards of a program that do nothing, whoever it plays.

It doesn't follow how one turn limits the next, so it may miss an idle card, but never names one that has a job.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, Self

from robots.engine import messages
from robots.engine.behaviour import duel_behaviour, leaves_of, smallest_behaviour
from robots.engine.cards import Card
from robots.engine.program import Program
from robots.engine.views import SITUATIONS
from robots.messages import Message, message_in, message_json


@dataclass(frozen=True)
class IdleCard:
    """Each finding holds by itself. Of two cards that do the same job, both are named, but only one may go."""

    place: int
    kind: Literal["unreachable", "no-difference"]
    label: str
    message: str
    cards: int = 1
    """How many places from `place` on this is about: below an unreachable card, nothing is reached."""
    keep: str | None = None
    """For a card that makes no difference: the branch that can take its place."""

    def to_json(self) -> dict[str, Any]:
        return vars(self) | message_json(self.message)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(data["place"], data["kind"], data["label"], message_in(data), data["cards"], data["keep"])


def idle_cards(program: Program) -> Iterator[IdleCard]:
    """In order of place."""
    reached, unreachable_until = reachable_places(program), 0
    for place, node in enumerate(program.walk()):
        if place in reached:
            if found := _makes_no_difference(program, place, reached):
                yield found
        elif place >= unreachable_until:
            unreachable_until = place + node.size
            message = (messages.UNREACHABLE_BRANCH if node.children else messages.UNREACHABLE)(card=node.label)
            yield IdleCard(place, "unreachable", node.label, message, cards=node.size)


def reachable_places(program: Program) -> set[int]:
    """The cards on the way to some action, given any senses that the board allows and any memory that can arise."""
    leaves = leaves_of(program)
    possible = leaves.possible[:, leaves.reachable_memories(len(SITUATIONS))].any(axis=(1, 2))
    actions = set(leaves.place[possible].tolist())
    return {
        place for place, node in enumerate(program.walk()) if not actions.isdisjoint(range(place, place + node.size))
    }


def _makes_no_difference(program: Program, place: int, reached: set[int]) -> IdleCard | None:
    node = program.at(place)
    child_place, in_duels = place + 1, None
    for branch, child in node.branches:
        without = program.replace(place, child)
        if child_place in reached and duel_behaviour(without).digest == duel_behaviour(program).digest:
            if len({smallest_behaviour(one, len(SITUATIONS)).digest for one in (program, without)}) == 1:
                message = _reason(node, place, branch, reached)
                return IdleCard(place, "no-difference", node.label, message, keep=branch)
            message = messages.IDLE_IN_DUELS(card=node.label)
            in_duels = IdleCard(place, "no-difference", node.label, message, keep=branch)
        child_place += child.size
    return in_duels


def _reason(node: Program, place: int, branch: str, reached: set[int]) -> Message:
    if node.card is Card.SET:
        return messages.IDLE_SET(card=node.label)
    if reached.issuperset((place + 1, place + 1 + node.children[0].size)):
        return messages.IDLE_QUESTION(card=node.label, tag=branch)
    return messages.SAME_ANSWER(card=node.label, tag=branch)
