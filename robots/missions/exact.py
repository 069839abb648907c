"""A mission as a Markov chain over the states that can be reached in time, and the exact chance from each start."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robots.engine import chain as duels
from robots.engine.arena import FULL_LIFE
from robots.engine.behaviour import Floats, Ints, duel_behaviour
from robots.engine.chain import ENDS, Chain
from robots.engine.geometry import PLACEMENTS, geometry
from robots.engine.program import Program
from robots.engine.sparse import kernel
from robots.missions.budget import MAX_STATES, MAX_TRANSITIONS
from robots.missions.mission import Goal, Mission
from robots.missions.table import States, Table, start_poses

SUCCEEDED, FAILED = duels.FIRST_WINS, duels.SECOND_WINS
"""States are numbered as in a duel: the ends, then the starts, then the rest."""

_TRANSITIONS_AT_ONCE = 2**17  # Keeps the working arrays to about 30 MB.
_TURNS_BETWEEN_CHECKS = 4


@dataclass(frozen=True, eq=False)
class Explored:
    chain: Chain
    """A state that is first reached in the last turn has no transitions."""
    states: States
    """All but the ends, by number."""
    at_the_end: Floats
    """By number: 1 where a game that is there after the last turn has succeeded, and otherwise 0."""


def chances_by_start(mission: Mission, program: Program) -> Floats | None:
    """In the order of `start_poses`. None if the program takes the mission past the budget."""
    if _is_duel(mission):
        # The engine's chain is several times as fast, and a quarter of the size, as it turns the board.
        if (chain := duels.explore(*map(duel_behaviour, mission.programs(program)))) is None:
            return None
        mine, theirs = start_poses(mission)
        values = _follow_back(chain, np.zeros(chain.states), mission.turns)
        return np.asarray(values[ENDS + geometry().placement[mine, theirs]])
    if (explored := explore(Table.of(mission, program))) is None:
        return None
    return _follow_back(explored.chain, explored.at_the_end, mission.turns)[ENDS : ENDS + mission.starts]


def explore(table: Table, max_states: int = MAX_STATES) -> Explored | None:
    """Breadth first from every start. None if the chain would pass `max_states` or `MAX_TRANSITIONS`."""
    layer = table.starting(start_poses(table.mission))
    known = _Numbers(table.keys(layer))
    layers, first, transitions = [layer], ENDS, 0
    sources, targets, chances = [], [], []
    for _ in range(table.mission.turns):
        choice = table.choices(layer)
        widths = table.widths(layer, choice)
        ways = widths.prod(axis=0, dtype=float).cumsum()
        if (transitions := transitions + ways[-1]) > MAX_TRANSITIONS:
            return None
        fresh = []
        cuts = np.flatnonzero(np.diff(ways // _TRANSITIONS_AT_ONCE)) + 1
        for begin, end in zip([0, *cuts], [*cuts, len(layer)], strict=True):
            parent, outcome, chance = table.branches(choice[:, begin:end], widths[:, begin:end])
            step = table.step(layer.take(parent + begin), outcome)
            target = np.where(step.failed, FAILED, SUCCEEDED).astype(np.int32)
            going = np.flatnonzero(~(step.failed | step.succeeded))
            target[going], new = known.number(table.keys(step.after).take(going))
            if known.count > max_states + ENDS:
                return None
            fresh.append(step.after.take(going.take(new)))
            sources.append((parent + (first + begin)).astype(np.int32))
            targets.append(target)
            chances.append(chance)
        first += len(layer)
        if not len(layer := States.joined(fresh)):
            break
        layers.append(layer)
    states = States.joined(layers)
    chain = Chain(known.count, np.concatenate(sources), np.concatenate(targets), np.concatenate(chances), None)
    return Explored(chain, states, np.append(np.zeros(ENDS), table.holds(states) & table.mission.goal.survive))


class _Numbers:
    """Numbers states as they are found."""

    def __init__(self, starts: NDArray[Any]) -> None:
        order = starts.argsort()
        self._keys, self._numbers = starts.take(order), (order + ENDS).astype(np.int32)
        self.count = ENDS + len(starts)

    def number(self, keys: NDArray[Any]) -> tuple[NDArray[np.int32], Ints]:
        """Each key's number, and for each new number an index of its key."""
        distinct, which = np.unique(keys, return_inverse=True)
        index = np.empty(len(distinct), np.int64)
        index[which] = np.arange(len(keys))
        at = self._keys.searchsorted(distinct)
        numbers = self._numbers.take(at, mode="clip")
        new = np.flatnonzero(self._keys.take(at, mode="clip") != distinct)
        numbers[new] = np.arange(self.count, self.count + len(new))
        self._keys = np.insert(self._keys, at.take(new), distinct.take(new))
        self._numbers = np.insert(self._numbers, at.take(new), numbers.take(new))
        self.count += len(new)
        return numbers.take(which), index.take(new)


def _is_duel(mission: Mission) -> bool:
    return (mission.goal, mission.lives, mission.starts) == (Goal(defeat=True), (FULL_LIFE,) * 2, 4 * PLACEMENTS)


def _follow_back(chain: Chain, at_the_end: Floats, turns: int) -> Floats:
    """By state, the chance to succeed with so many turns to go."""
    value, spare, add_product = at_the_end.copy(), np.empty(chain.states), kernel()
    value[SUCCEEDED] = 1
    for turn in range(1, turns + 1):
        spare.fill(0)
        spare[SUCCEEDED] = 1
        add_product(len(chain.chance), chain.source, chain.target, chain.chance, value, spare)
        value, spare = spare, value
        if turn % _TURNS_BETWEEN_CHECKS == 0 and np.array_equal(value, spare):
            break
    return value
