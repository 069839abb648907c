"""A duel as a Markov chain over the states that can be reached."""

from dataclasses import dataclass

import numpy as np

from robots.engine.arena import TURN_LIMIT
from robots.engine.behaviour import Behaviour, Floats, Ints
from robots.engine.geometry import PLACEMENTS, geometry

MAX_STATES = 1_000_000
MAX_TRANSITIONS = 12_000_000


@dataclass(frozen=True, eq=False)
class Chain:
    first: Ints
    target: Ints
    chance: Floats


def explore(a: Behaviour, b: Behaviour) -> Chain | None:
    board = geometry()
    shape = (a.memories, b.memories, 5, 5, PLACEMENTS)
    number = np.zeros(int(np.prod(shape)) + 3, np.int32)
    number[-3:] = 1, 2, 3
    frontier = np.ravel_multi_index((a.start_memory, b.start_memory, 4, 4, np.arange(PLACEMENTS)), shape)
    number[frontier] = 4 + np.arange(PLACEMENTS)
    states, transitions = 3 + PLACEMENTS, 0
    counts, targets, chances = [np.ones(3, np.int64)], [np.arange(3, dtype=np.int32)], [np.ones(3)]
    while len(frontier):
        ma, mb, la, lb, g = np.unravel_index(frontier, shape)
        ca, cb = a.choice[ma, board.view[0, g] * 5 + la], b.choice[mb, board.view[1, g] * 5 + lb]
        na, nb = np.diff(a.first)[ca], np.diff(b.first)[cb]
        count = na * nb
        transitions += int(count.sum())
        if states > MAX_STATES + 3 or transitions > MAX_TRANSITIONS:
            return None
        s = np.repeat(np.arange(len(g)), count)
        i, j = np.divmod(np.arange(len(s)) - (count.cumsum() - count)[s], nb[s])
        i, j = i + a.first[ca[s]], j + b.first[cb[s]]
        at = g[s], a.action[i], b.action[j]
        harm = board.walls[:, *at] + board.collisions[:, *at] + board.shots[:, *at]
        la, lb = np.minimum(la[s] + (at[1] == 6), 4) - harm[0], np.minimum(lb[s] + (at[2] == 6), 4) - harm[1]
        going = np.ravel_multi_index((a.memory[i], b.memory[j], la, lb, board.after[at]), shape, "clip")
        target = np.select([(la < 0) & (lb < 0), lb < 0, la < 0], [-1, -3, -2], going)
        frontier = np.unique(target[number[target] == 0])
        number[frontier] = states + 1 + np.arange(len(frontier))
        states += len(frontier)
        counts.append(count)
        targets.append(number[target] - 1)
        chances.append(a.chance[i] * b.chance[j])
    return Chain(np.append(0, np.concatenate(counts).cumsum()), np.concatenate(targets), np.concatenate(chances))


def wins(chain: Chain) -> tuple[float, float]:
    from scipy.sparse import csc_array

    size = len(chain.first) - 1
    step = csc_array((chain.chance, chain.target, chain.first), shape=(size, size))
    mass = np.zeros(size)
    mass[3 : 3 + PLACEMENTS] = 1
    for _ in range(TURN_LIMIT):
        mass = step @ mass
    return float(mass[0]) / PLACEMENTS, float(mass[1]) / PLACEMENTS
