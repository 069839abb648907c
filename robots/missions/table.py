"""Many games of a mission at once, as arrays. The turn itself is the engine's. Most shapes are (seats, games)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robots.engine.arena import FULL_LIFE, HEADINGS, SIDE, Placement
from robots.engine.batch_melees import act, situations
from robots.engine.behaviour import Behaviour, Bools, Floats, Ints, smallest_behaviour
from robots.engine.geometry import POSES, SQUARES, Small
from robots.engine.program import Program
from robots.engine.views import SITUATIONS
from robots.missions.mission import Mission, Square


@dataclass(frozen=True, eq=False)
class States:
    pose: Small
    lives: Small
    memory: Small
    flags: NDArray[np.int32]  # (games,) a bit for each square that is still to be visited

    def __len__(self) -> int:
        return len(self.flags)

    def take(self, games: Ints) -> "States":
        return States(*(part.take(games, axis=-1) for part in vars(self).values()))

    @classmethod
    def joined(cls, parts: Sequence["States"]) -> "States":
        return cls(*(np.concatenate(rows, axis=-1) for rows in zip(*(vars(p).values() for p in parts), strict=True)))


@dataclass(frozen=True, eq=False)
class Step:
    """What one turn makes of some games."""

    action: Ints
    after: States
    failed: Bools  # (games,)
    succeeded: Bools  # (games,) never for `survive`, which waits for the last turn


class Table:
    """A mission with a behaviour in each seat."""

    def __init__(self, mission: Mission, bots: Sequence[Behaviour]) -> None:
        self.mission, self.bots = mission, bots
        self._counts = [np.diff(bot.first) for bot in bots]
        self._flags_off = np.full(SQUARES + 1, -1, np.int32)  # By square. A robot that is out has the last.
        for bit, square in enumerate(mission.goal.visit):
            self._flags_off[_number(square)] = ~(1 << bit)

    @classmethod
    def of(cls, mission: Mission, player: Program) -> "Table":
        return cls(mission, [behaviour(program) for program in mission.programs(player)])

    def starting(self, pose: Small) -> States:
        def each(values: Sequence[int]) -> Small:
            return np.repeat(np.array(values, np.int8)[:, None], pose.shape[1], axis=1)

        flags = self._flags_off.take(pose[0] >> 2) & (1 << len(self.mission.goal.visit)) - 1
        return States(pose, each(self.mission.lives), each([bot.start_memory for bot in self.bots]), flags)

    def choices(self, states: States) -> Ints:
        situation = situations(states.pose.astype(np.int64), states.lives)
        situation += states.memory.astype(np.int64) * len(SITUATIONS)
        return np.array([bot.choice.take(row) for bot, row in zip(self.bots, situation, strict=True)])

    def widths(self, states: States, choice: Ints) -> Ints:
        """How many outcomes each choice has. For a robot that is out, one is as good as all."""
        counts = [count.take(row) for count, row in zip(self._counts, choice, strict=True)]
        return np.where(states.lives > 0, counts, 1)

    def branches(self, choice: Ints, widths: Ints) -> tuple[Ints, Ints, Floats]:
        """Every way that the coins can fall in each game: the game's index, each seat's outcome, and the chance."""
        ways = widths.prod(axis=0)
        parent = np.arange(len(ways)).repeat(ways)
        way = np.arange(len(parent)) - (ways.cumsum() - ways).take(parent)
        outcome, chance = np.empty((len(self.bots), len(parent)), np.int64), np.ones(len(parent))
        for seat, bot in enumerate(self.bots):
            outcome[seat] = bot.first.take(choice[seat]).take(parent)
            if not bot.coin_free:
                width = widths[seat].take(parent)
                way, mine = np.divmod(way, width)
                outcome[seat] += mine
                chance *= np.where(width > 1, bot.chance.take(outcome[seat]), 1)
        return parent, outcome, chance

    def step(self, states: States, outcome: Ints) -> Step:
        action = np.array([bot.action.take(row) for bot, row in zip(self.bots, outcome, strict=True)])
        memory = np.array([bot.memory.take(row) for bot, row in zip(self.bots, outcome, strict=True)], np.int8)
        lives = states.lives.copy()
        pose, harm = act(states.pose.astype(np.int64), lives, action)
        standing = lives > 0
        flags = states.flags & self._flags_off.take(pose[0] >> 2)
        after = States(pose.astype(np.int8), lives * standing, memory * standing, flags)
        failed = harm[0] > 0 if self.mission.goal.unharmed else ~standing[0]
        return Step(action, after, failed, self.holds(after) & ~failed & (not self.mission.goal.survive))

    def holds(self, states: States) -> Bools:
        """Whether the goal holds, or would if this were the last turn."""
        goal = self.mission.goal
        holds: Bools = (states.flags == 0) & (states.lives[0] >= goal.life)
        return holds & ~states.lives[1:].any(axis=0) if goal.defeat else holds

    def keys(self, states: States) -> NDArray[Any]:
        """One for each state, that can be sorted: an integer where that has room, and otherwise its bytes."""
        sizes = [(POSES + 1) * (FULL_LIFE + 1) * bot.memories for bot in self.bots]
        robots = (states.memory.astype(np.int32) * (FULL_LIFE + 1) + states.lives) * (POSES + 1) + states.pose
        if math.prod(sizes) << len(self.mission.goal.visit) >= 2**63:
            rows = np.ascontiguousarray(np.vstack([robots, states.flags]).T)
            return rows.view(f"S{rows.shape[1] * rows.itemsize}").ravel()
        keys = states.flags.astype(np.int64)
        for size, robot in zip(sizes, robots, strict=True):
            keys = keys * size + robot
        return keys


@lru_cache(maxsize=256)
def behaviour(program: Program) -> Behaviour:
    return smallest_behaviour(program, len(SITUATIONS))


@lru_cache(maxsize=64)
def start_poses(mission: Mission) -> Small:
    """Every start, with shape (seats, starts)."""
    poses = np.zeros((0, 1), np.int8)
    # The robots with least room go first, so that few of the partial starts are dead ends.
    order = sorted(range(len(mission.robots)), key=lambda seat: len(mission.robots[seat].squares))
    for robot in (mission.robots[seat] for seat in order):
        mine = np.array([_number(s) * 4 + HEADINGS.index(h) for s in robot.squares for h in robot.headings], np.int8)
        earlier, index = np.nonzero((poses[:, :, None] >> 2 != mine >> 2).all(axis=0))
        poses = np.vstack([poses[:, earlier], mine[index]])
    return poses[np.argsort(order)]


def placements(poses: Small) -> tuple[Placement, ...]:
    """One game's poses, for the plain code."""
    return tuple(Placement(pose // 4 % SIDE, pose // 4 // SIDE, HEADINGS[pose % 4]) for pose in poses.tolist())


def _number(square: Square) -> int:
    return square[1] * SIDE + square[0]
