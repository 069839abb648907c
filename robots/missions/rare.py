"""Finds a failing game that is too unlikely for any seed to give, by setting its coins one by one."""

from collections.abc import Iterator

import numpy as np

from robots.engine.batch_melees import situations
from robots.engine.behaviour import Bools, Ints, leaves_of
from robots.engine.chain import ENDS, Chain
from robots.engine.program import Program
from robots.engine.sparse import multiply
from robots.missions.exact import FAILED, Explored, explore
from robots.missions.games import Showing, play_mission
from robots.missions.mission import Mission
from robots.missions.table import Table, placements, start_poses

NO_SEED = -1
"""Stands for the seed of such a game."""


def rare_failing_game(mission: Mission, program: Program) -> Showing | None:
    """A shortest way through the chain to a failure, however unlikely its coins. None if there is none."""
    table = Table.of(mission, program)
    if (explored := explore(table)) is None:
        return None
    chain, starts = explored.chain, slice(ENDS, ENDS + mission.starts)
    if not (layers := _harmed_soonest(chain, starts, mission.turns) or _too_late(explored, starts, mission.turns)):
        return None
    state = ENDS + (start := int(layers.pop()[starts].argmax()))
    seen, done = [], []
    for doomed in reversed(layers):
        before = explored.states.take(np.array([state - ENDS]))
        choice = table.choices(before)
        parent, outcome, _chance = table.branches(choice, table.widths(before, choice))
        targets = chain.target[chain.source.searchsorted(state) :][: len(parent)]
        way = int(doomed.take(targets).argmax())
        seen.append(situations(before.pose.astype(np.int64), before.lives)[:, 0])
        done.append(np.where(before.lives[:, 0] > 0, table.step(before.take(parent), outcome).action[:, way], -1))
        state = int(targets[way])
    programs = mission.programs(program)
    draws = [_draws(one, np.array(seen)[:, seat], np.array(done)[:, seat]) for seat, one in enumerate(programs)]
    at = placements(start_poses(mission)[:, start])
    return play_mission(mission, program, at, NO_SEED, lambda turn, seat: draws[seat][turn - 1])


def _ways_back(chain: Chain, goal: Bools, turns: int) -> Iterator[Bools]:
    """The states that can come to the goal in just 0, 1, 2… turns."""
    yield goal
    for _ in range(turns):
        yield (goal := multiply(chain.source, chain.target, chain.chance, goal.astype(float)) > 0)


def _harmed_soonest(chain: Chain, starts: slice, turns: int) -> list[Bools]:
    layers = []
    for layer in _ways_back(chain, np.arange(chain.states) == FAILED, turns):
        layers.append(layer)
        if layer[starts].any():
            return layers
    return []


def _too_late(explored: Explored, starts: slice, turns: int) -> list[Bools]:
    unfinished = (explored.at_the_end == 0) & (np.arange(explored.chain.states) >= ENDS)
    layers = list(_ways_back(explored.chain, unfinished, turns))
    return layers if layers[-1][starts].any() else []


def _draws(program: Program, seen: Ints, done: Ints) -> list[int]:
    """For each turn, a draw that makes the program do this action in this situation. An action of -1 is any."""
    leaves = leaves_of(program)
    ways: dict[int, list[int]] = {0: []}  # By the memory that they leave.
    for situation, action in zip(seen, done, strict=True):
        onward = {}
        for memory, way in ways.items():
            draw = 0  # The cards that coins can lead to share the draws among them, in order.
            for leaf in np.flatnonzero(leaves.possible[:, memory, situation]):
                if action in (-1, leaves.action[leaf]):
                    onward[int(leaves.memory[leaf])] = [*way, draw]
                draw += int(leaves.chance[leaf] * 2**64)
        ways = onward
    return next(iter(ways.values()))
