"""Finds the smallest program that passes a mission, or shows that none up to some size does.

A sketch is played until a game comes to one of its gaps, and only then is each card tried there. It is dropped as soon
as its games so far cannot add up to a pass, even if a player who saw the whole board took over. Nothing else is
dropped, so the search is exhaustive.
"""

import math
import time
from dataclasses import dataclass
from functools import cache
from itertools import groupby

import numpy as np

from robots.engine.batch_melees import situations
from robots.engine.behaviour import Behaviour
from robots.engine.cards import Card
from robots.engine.chain import ENDS
from robots.engine.program import MAX_ROWS, Program
from robots.engine.views import DUEL_SITUATIONS, SITUATIONS
from robots.missions.exact import SUCCEEDED, Explored, chances_by_start, explore
from robots.missions.mission import TOLERANCE, Mission
from robots.missions.sketch import Node, Outcome, Sketch, actions_among
from robots.missions.table import Table, behaviour

EFFORT = 5_000_000
"""A unit is one turn of one game, and a second holds about half a million."""

_EFFORT_OF_JUDGING = 10_000  # A duel's exact chance, in those units.
_MAX_BOUNDS = 16_000_000  # States times turns: 128 MB.
_MAX_LOST_STARTS = 200  # If a sketch may lose more before it is dropped, judging it as arrays is quicker.
_STARTS_PER_EFFORT = 100  # What copying their order costs.
_ROUNDING = 1e-11  # Far more than sums of chances drift, and far less than the tolerance.

Spread = dict[tuple[int, int], float]
"""The games from one start: a chance by state and memory."""


@dataclass(frozen=True)
class Smallest:
    program: Program | None
    """No smaller program passes. None if the search ended before it found any."""
    ruled_out: int
    """No program of this many cards or fewer passes."""


class _GaveUpError(Exception):
    pass


def smallest_bot(
    mission: Mission, *, up_to: int | None = None, effort: int = EFFORT, seconds: float = math.inf
) -> Smallest:
    """Tries every size from 1 card up. Without `seconds` it is repeatable.

    Those are of processor time, and bound a search among several rivals, where a program costs far more than it counts.
    """
    deadline = time.thread_time() + seconds
    most = min(up_to if up_to is not None else MAX_ROWS, mission.max_cards, MAX_ROWS)
    if not (actions := actions_among(mission.cards)):
        return Smallest(None, mission.max_cards)
    world = _every_action(mission, actions)
    search = _GameByGame(mission, effort, world) if world else _ProgramByProgram(mission, effort, deadline)
    for size in range(1, most + 1):
        try:
            if program := search.find(Sketch(mission.cards, size, search.reach)):
                return Smallest(program, size - 1)
        except _GaveUpError:
            return Smallest(None, size - 1)
    return Smallest(None, most)


def _every_action(mission: Mission, actions: tuple[Card, ...]) -> Explored | None:
    """The chain of a player who may take any action in any state. None if it would not pay."""
    if mission.starts * (1 - mission.pass_chance) > _MAX_LOST_STARTS:
        return None
    count = len(actions)
    free = Behaviour(  # It takes every action at once.
        start_memory=0,
        choice=np.zeros((1, len(SITUATIONS)), np.int64),
        first=np.array([0, count]),
        chance=np.ones(count),
        action=np.array([card.code for card in actions]),
        memory=np.zeros(count, np.int64),
    )
    table = Table(mission, [free, *(behaviour(rival.program) for rival in mission.rivals)])
    return explore(table, _MAX_BOUNDS // (mission.turns + 1))


class _GameByGame:
    """Plays in a chain that holds every action in every state."""

    def __init__(self, mission: Mission, effort: int, world: Explored) -> None:
        self._mission, self._effort, self._chain = mission, effort, world.chain
        self._actions = len(actions_among(mission.cards))
        seen = situations(world.states.pose.astype(np.int64), world.states.lives)[0]
        self._situation: list[int] = [0] * ENDS + seen.tolist()
        self.reach = sum(1 << situation for situation in set(self._situation[ENDS:]))
        self._first = self._chain.source.searchsorted(np.arange(self._chain.states + 1))
        self._best = self._bounds(world)
        """By turns to go and state: the chance of a player who always picks the best action."""
        self._order = list(range(ENDS, ENDS + mission.starts))
        """The starts. One that sinks a sketch goes to the front, as it will sink many more."""
        self._successors = cache(self._look_up)

    def _bounds(self, world: Explored) -> list[memoryview]:
        chain, best = self._chain, world.at_the_end.copy()
        # The player's action changes fastest among a state's transitions.
        choice = chain.source * self._actions + np.arange(len(chain.source)) % self._actions
        bounds = []
        for _ in range(self._mission.turns + 1):
            best[SUCCEEDED] = 1
            bounds.append(best.data)
            each = np.bincount(choice, chain.chance * best.take(chain.target), chain.states * self._actions)
            best = each.reshape(-1, self._actions).max(axis=1)
        return bounds

    def _look_up(self, state: int, action: int) -> list[tuple[int, float]]:
        part = slice(self._first[state] + action, self._first[state + 1], self._actions)
        pairs = sorted(zip(self._chain.target[part].tolist(), self._chain.chance[part].tolist(), strict=True))
        return [(target, sum(chance for _, chance in same)) for target, same in groupby(pairs, lambda pair: pair[0])]

    def find(self, sketch: Sketch) -> Program | None:
        needed = (self._mission.pass_chance - TOLERANCE - _ROUNDING) * self._mission.starts
        slack = sum(self._best[-1][start] for start in self._order) - needed
        return self._play(sketch, {}, 0, 0, {}, 0, slack) if slack >= 0 else None

    def _play(
        self,
        sketch: Sketch,
        known: dict[tuple[int, int], list[Outcome]],
        begun: int,
        start: int,
        spread: Spread,
        left: int,
        slack: float,
    ) -> Program | None:
        """Goes on with the games from `start`, with `left` turns to go, and then with the starts not among `begun`.

        `slack` is how much more the sketch can lose against the best player, in starts, and still pass.
        """
        bounds, situation_of, successors = self._best, self._situation, self._successors
        waiting = iter(self._order[:])
        self._effort -= len(self._order) // _STARTS_PER_EFFORT
        while True:
            while spread and left:
                before, best, after, lost = bounds[left], bounds[left - 1], Spread(), 0.0
                for (state, memory), mass in spread.items():
                    if (outcomes := known.get(key := (situation_of[state], memory))) is None:
                        if isinstance(found := sketch.outcomes(*key), Node):
                            for _ in sketch.fill(found):
                                if program := self._play(sketch, dict(known), begun, start, spread, left, slack):
                                    return program
                            return None
                        outcomes = known[key] = found
                    lost += mass * before[state]
                    for chance, action, stored in outcomes:
                        for target, share in successors(state, action):
                            if hope := best[target]:
                                lost -= (moved := mass * chance * share) * hope
                                if target != SUCCEEDED:
                                    after[target, stored] = after.get((target, stored), 0) + moved
                self._effort -= len(spread)
                if self._effort < 0:
                    raise _GaveUpError
                if (slack := slack - lost) < 0:
                    self._order.remove(start)
                    self._order.insert(0, start)
                    return None
                spread, left = after, left - 1
            if not (start := next((one for one in waiting if not begun >> one & 1), 0)):
                return program if _passes(self._mission, program := sketch.program()) else None
            begun, spread, left = begun | 1 << start, {(start, 0): 1.0}, self._mission.turns


class _ProgramByProgram:
    """Judges each whole program, where a chain of every action would not pay. Only small sizes are in its reach."""

    def __init__(self, mission: Mission, effort: int, deadline: float) -> None:
        self._mission, self._effort, self._deadline = mission, effort, deadline
        self.reach = (1 << (len(SITUATIONS) if len(mission.rivals) > 1 else DUEL_SITUATIONS)) - 1
        self._tried: set[bytes] = set()

    def find(self, sketch: Sketch) -> Program | None:
        if gap := sketch.first_gap():
            return next((program for _ in sketch.fill(gap) if (program := self.find(sketch))), None)
        if (digest := behaviour(program := sketch.program()).digest) in self._tried:
            return None
        self._tried.add(digest)
        self._effort -= _EFFORT_OF_JUDGING
        if self._effort < 0 or time.thread_time() > self._deadline:
            raise _GaveUpError
        return program if _passes(self._mission, program) else None


def _passes(mission: Mission, program: Program) -> bool:
    if (chances := chances_by_start(mission, program)) is None:
        raise _GaveUpError  # An estimate proves nothing.
    return mission.passes(float(chances.mean()))
