"""A closer look than the odds: exact for all but the largest duels, and sampled for those and for melees."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from robots.engine import chain, flow
from robots.engine.batch import streams_of
from robots.engine.batch_duels import play_duels
from robots.engine.behaviour import Floats, Ints, duel_behaviour
from robots.engine.chain import ENDS, FIRST_WINS, SECOND_WINS
from robots.engine.duel import odds
from robots.engine.geometry import PLACEMENTS, POSES, geometry
from robots.engine.outlook import Forecast, square_maps
from robots.engine.program import Program
from robots.engine.sampling import SAMPLE_GAMES, sample

_MAX_TRANSITIONS = 1_000_000  # A closer look takes three passes where the odds take one, so its budget is smaller.


@dataclass(frozen=True)
class LifeLost:
    """The life points that a robot loses in a mean game, by cause. A shot counts only for the life that was left."""

    walls: float
    collisions: float
    shots: float


def forecast(programs: Sequence[Program]) -> Forecast:
    """For 2 to 6 programs. A duel's odds are those of `odds`."""
    if len(programs) != 2:
        return sample(programs)
    a, b = programs
    explored = chain.explore(duel_behaviour(a), duel_behaviour(b), budget=_MAX_TRANSITIONS)
    if explored is None:
        return replace(sample(programs), odds=odds(a, b))

    lengths, out_of_time = [], 0.0
    for mass in flow.masses(explored):
        lengths.append(float(mass[:ENDS].sum()) / PLACEMENTS)
        out_of_time = float(mass[ENDS:].sum()) / PLACEMENTS
    lengths[-1] += out_of_time
    starts = list(zip(geometry().poses, (FIRST_WINS, SECOND_WINS), strict=True))
    wins = np.array([np.bincount(pose, flow.wins_by_start(explored, end), POSES) for pose, end in starts], float)
    games = np.array([np.bincount(pose, minlength=POSES) for pose, _ in starts], float)
    return Forecast(odds(a, b), tuple(lengths[1:]), out_of_time, *square_maps(wins, games), games=None)


def life_lost(program: Program, opponent: Program) -> LifeLost:
    a, b = duel_behaviour(program), duel_behaviour(opponent)
    explored = chain.explore(a, b, budget=_MAX_TRANSITIONS, keep_words=True)
    if explored is None or explored.words is None:
        turns: list[Floats] = []
        streams = streams_of(0, SAMPLE_GAMES)
        play_duels(a, b, streams, on_turn=lambda moves, lives: turns.append(_losses(moves, lives).sum(axis=1)))
        return LifeLost(*(np.sum(turns, axis=0) / SAMPLE_GAMES).tolist())

    visits, previous = np.zeros((2, explored.states))
    for mass in flow.masses(explored):  # The mass after the last turn makes no more moves.
        visits, previous = visits + previous, mass
    weights = visits[explored.source] * explored.chance / PLACEMENTS
    return LifeLost(*(_losses(*chain.unpack(explored.words)) * weights).sum(axis=1).tolist())


def _losses(moves: Ints, lives: Ints) -> Floats:
    """The first seat's losses, with shape (causes, moves)."""
    board = geometry()
    walls, collisions = board.walls[0, moves], board.collisions[0, moves]
    return np.array([walls, collisions, np.minimum(board.shots[0, moves], lives[0] - walls - collisions)], float)
