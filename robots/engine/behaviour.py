"""Compiles a program to a table from what it remembers and senses to what it may do."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from robots.engine.cards import ACTIONS, Card
from robots.engine.game import holds
from robots.engine.program import Program
from robots.engine.views import DUEL_SITUATIONS, SITUATIONS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Item = TypeVar("Item", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Behaviour:
    """A program without its tree. In each memory and situation it has a *choice*: some outcomes, with their chances.

    The outcomes of choice `c` are `first[c]:first[c + 1]` of the last three arrays.
    """

    start_memory: int
    choice: Ints  # (memories, situations)
    first: Ints  # (choices + 1,)
    chance: Floats  # (outcomes,)
    action: Ints  # (outcomes,)
    memory: Ints  # (outcomes,) what is remembered for the next turn

    @property
    def memories(self) -> int:
        return len(self.choice)

    @property
    def coin_free(self) -> bool:
        return len(self.chance) == len(self.first) - 1

    @cached_property
    def digest(self) -> bytes:
        parts = (self.choice, self.first, self.chance * 2**32, self.action, self.memory)
        numbers = np.concatenate([[self.start_memory, *map(len, parts)], *(part.ravel() for part in parts)])
        return hashlib.sha256(numbers.astype("<i8").tobytes()).digest()


@dataclass(frozen=True, eq=False)
class Leaves:
    """The action cards of a program, in order. The way to each fixes how many coins it takes and what gets stored."""

    place: Ints  # (leaves,)
    chance: Floats  # (leaves,)
    action: Ints  # (leaves,)
    memory: Ints  # (leaves,) memory 0 is the empty one
    possible: Bools  # (leaves, memories, situations)

    def reachable_memories(self, situations: int) -> list[int]:
        leads_from = np.asarray(self.possible[:, :, :situations].any(axis=2))
        reached = [0]
        for memory in reached:
            reached.extend(sorted(set(self.memory[leads_from[:, memory]].tolist()).difference(reached)))
        return reached


def leaves_of(program: Program) -> Leaves:
    """Walks the tree once for all memories and situations together, holding each set of them as an integer's bits."""
    nodes = list(program.walk())
    read = frozenset(number for node in nodes if node.card is Card.IF for number in node.numbers)
    stored = [frozenset[int]()] * len(nodes)
    for place, node in enumerate(nodes):
        after = stored[place] | read.intersection(node.numbers) if node.card is Card.SET else stored[place]
        if node.children:
            stored[place + 1] = stored[place + 1 + (node.children[0].size if node.children[1:] else 0)] = after
    actions = [place for place, node in enumerate(nodes) if not node.children]
    memories = list(dict.fromkeys([frozenset[int](), *(stored[place] for place in actions)]))

    width = len(SITUATIONS)
    firsts = [1 << index * width for index in range(len(memories))]
    in_every_memory, every_situation = sum(firsts), (1 << width) - 1
    reach, chance = [in_every_memory * every_situation] * len(nodes), [1.0] * len(nodes)
    for place, node in enumerate(nodes):
        if not node.children:
            continue
        yes, no = place + 1, place + 1 + node.children[0].size
        if node.card is Card.SET:
            reach[yes], chance[yes] = reach[place], chance[place]
        elif node.card is Card.COIN:
            reach[yes] = reach[no] = reach[place]
            chance[yes] = chance[no] = chance[place] / 2
        else:
            if node.card is Card.IF:
                hits = [not (memory | stored[place]).isdisjoint(node.numbers) for memory in memories]
                where = every_situation * sum(first for first, hit in zip(firsts, hits, strict=True) if hit)
            else:
                where = in_every_memory * situations_where(node.card, node.numbers)
            reach[yes], reach[no] = reach[place] & where, reach[place] & ~where
            chance[yes] = chance[no] = chance[place]

    bits = len(memories) * width
    packed = np.frombuffer(b"".join(reach[place].to_bytes(bits // 8 + 1, "little") for place in actions), np.uint8)
    possible = np.unpackbits(packed.reshape(len(actions), -1), axis=1, count=bits, bitorder="little")
    return Leaves(
        place=np.array(actions),
        chance=np.array([chance[place] for place in actions]),
        action=np.array([nodes[place].card.code for place in actions]),
        memory=np.array([memories.index(stored[place]) for place in actions]),
        possible=possible.astype(bool).reshape(len(actions), len(memories), width),
    )


@cache
def situations_where(card: Card, numbers: tuple[int, ...]) -> int:
    """As an integer's bits."""
    return sum(holds(card, numbers, senses) << index for index, senses in enumerate(SITUATIONS))


@lru_cache(maxsize=64)
def literal_behaviour(program: Program) -> Behaviour:
    """For any number of robots, with outcomes in the order of the cards, so that a draw picks as it does in `play`."""
    leaves = leaves_of(program)
    choices, choice = _distinct_rows(leaves.possible.reshape(len(leaves.place), -1).T)
    _, leaf = np.nonzero(choices)
    return Behaviour(
        start_memory=0,
        choice=choice.reshape(-1, len(SITUATIONS)),
        first=np.append(0, choices.sum(axis=1).cumsum()),
        chance=leaves.chance[leaf],
        action=leaves.action[leaf],
        memory=leaves.memory[leaf],
    )


@lru_cache(maxsize=1024)
def duel_behaviour(program: Program) -> Behaviour:
    return smallest_behaviour(program, DUEL_SITUATIONS)


def smallest_behaviour(program: Program, situations: int) -> Behaviour:
    """The smallest table for the first so many situations. Trees that behave alike there get the very same one."""
    leaves = leaves_of(program)
    reachable = leaves.reachable_memories(situations)
    possible = leaves.possible[:, reachable, :situations]
    leaf_sets, leaf_set = _distinct_rows(possible.reshape(len(possible), -1).T)
    which, leaf = np.nonzero(leaf_sets)

    # Memories start as one group, which splits while its members act differently or lead to different groups.
    # Groups are numbered by what they do, never by how the tree names them.
    group, groups = np.zeros(leaves.possible.shape[1], np.int64), 1
    while True:
        outcome = leaves.action[leaf] * groups + group[leaves.memory[leaf]]
        width = len(ACTIONS) * groups
        chances: Floats = np.zeros(len(leaf_sets) * width)
        np.add.at(chances, which * width + outcome, leaves.chance[leaf])
        choices, choice_of_set = _distinct_rows(chances.reshape(-1, width))
        table = np.column_stack([group[reachable], choice_of_set[leaf_set].reshape(len(reachable), -1)])
        rows, group[reachable] = _distinct_rows(table)
        if len(rows) == groups:
            break
        groups = len(rows)

    choice, outcome = np.nonzero(choices)
    return Behaviour(
        start_memory=int(group[0]),
        choice=rows[:, 1:].copy(),
        first=np.append(0, np.bincount(choice).cumsum()),
        chance=choices[choice, outcome],
        action=outcome // groups,
        memory=outcome % groups,
    )


def stack(behaviours: Sequence[Behaviour]) -> tuple[Behaviour, Ints]:
    """One table that acts as any of these, and the memory to start it with for each."""
    memories = np.cumsum([0, *(one.memories for one in behaviours)])
    choices = np.cumsum([0, *(len(one.first) - 1 for one in behaviours)])
    stacked = Behaviour(
        start_memory=behaviours[0].start_memory,
        choice=np.concatenate([one.choice + choices[index] for index, one in enumerate(behaviours)]),
        first=np.append(0, np.concatenate([np.diff(one.first) for one in behaviours]).cumsum()),
        chance=np.concatenate([one.chance for one in behaviours]),
        action=np.concatenate([one.action for one in behaviours]),
        memory=np.concatenate([one.memory + memories[index] for index, one in enumerate(behaviours)]),
    )
    return stacked, memories[:-1] + [one.start_memory for one in behaviours]


def _distinct_rows(rows: NDArray[Item]) -> tuple[NDArray[Item], Ints]:
    """Like `np.unique(axis=0)` with its inverse, but many times faster, and in the order of the rows' bytes."""
    data = np.ascontiguousarray(rows, rows.dtype.newbyteorder("<"))
    whole_rows = data.view(f"V{data.shape[1] * data.itemsize}").ravel()
    _, index, inverse = np.unique(whole_rows, return_index=True, return_inverse=True)
    return rows[index], inverse
