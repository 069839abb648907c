"""The board of a duel as tables: every placement of two robots, and what every pair of actions does to it.

Turning the whole board changes nothing, so a *placement* here has the first robot facing north. There are 2,400.
A *pose* is one robot's `square * 4 + heading`, with `square = y * SIDE + x`.
A *move* is `(first seat's action * 8 + second seat's action) * PLACEMENTS + placement`.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from robots.engine import arena
from robots.engine.arena import HEADINGS, SHOT_RANGE, SIDE, STEP_TURNS, Placement
from robots.engine.behaviour import Ints
from robots.engine.cards import ACTIONS, Card
from robots.engine.views import VIEWS

SQUARES = SIDE * SIDE
POSES = SQUARES * 4
PLACEMENTS = SQUARES * (SQUARES - 1) * 4
WALL = -1

Small = NDArray[np.int8]


@dataclass(frozen=True, eq=False)
class Poses:
    """What holds for one robot, however many others there are."""

    aim: Ints  # (poses, actions) the pose that it would take, or WALL
    edge: Ints  # (poses,)
    distance: Ints  # (poses, squares) how far straight ahead the square lies, or 0
    view: Ints  # (enemy, edge, threatened, face to face) the view's number
    turned_right: Ints  # (poses,) the same pose when the whole board is turned


@dataclass(frozen=True, eq=False)
class Geometry:
    poses: Ints  # (seats, placements)
    placement: Ints  # (poses, poses)
    view: Ints  # (seats, placements)
    after: Ints  # (moves,) the next placement
    walls: Small  # (seats, moves) life lost to walls
    collisions: Small  # likewise, to steps into the other robot's way
    shots: Small  # likewise, to the other robot's attack
    harm: Small  # likewise, in all


@cache
def poses() -> Poses:
    every = [Placement(square % SIDE, square // SIDE, heading) for square in range(SQUARES) for heading in HEADINGS]
    number = {at: pose for pose, at in enumerate(every)}
    aim = np.repeat(np.arange(POSES)[:, None], len(ACTIONS), axis=1)
    distance = np.zeros((POSES, SQUARES), np.int64)
    for pose, (x, y, heading) in enumerate(every):
        for code, right_turns in enumerate(STEP_TURNS):
            step = arena.ahead(x, y, arena.turned(heading, right_turns))
            aim[pose, code] = number.get(Placement(*step, heading), WALL)
        aim[pose, Card.TURN_RIGHT.code] = number[Placement(x, y, arena.turned(heading, 1))]
        aim[pose, Card.TURN_LEFT.code] = number[Placement(x, y, arena.turned(heading, -1))]
        for far in range(1, arena.edge_distance(every[pose])):
            seen_x, seen_y = arena.ahead(x, y, heading, far)
            distance[pose, seen_y * SIDE + seen_x] = far
    view = np.zeros((SIDE, SIDE + 1, 2, 2), np.int64)
    view[tuple(np.array(VIEWS).T)] = np.arange(len(VIEWS))
    turned_right = [number[Placement(SIDE - 1 - y, x, arena.turned(heading, 1))] for x, y, heading in every]
    return Poses(aim, np.array([arena.edge_distance(at) for at in every]), distance, view, np.array(turned_right))


@cache
def geometry() -> Geometry:
    one = poses()
    square, heading = np.divmod(np.arange(POSES), 4)
    pair = np.array(np.nonzero((heading == 0)[:, None] & (square[:, None] != square)))
    placement, rotated = np.zeros((POSES, POSES), np.int64), pair
    for _ in HEADINGS:
        placement[rotated[0], rotated[1]] = np.arange(PLACEMENTS)
        rotated = one.turned_right[rotated]

    enemy = one.distance[pair, pair[::-1] >> 2]
    seen = enemy[::-1]
    view = one.view[enemy, one.edge[pair], ((seen > 0) & (seen <= SHOT_RANGE)) * 1, (enemy * seen > 0) * 1]

    # Shapes from here: (seats, first seat's action, second seat's action, placements). Small types halve the time.
    aims = one.aim.astype(np.int8)[pair].transpose(0, 2, 1).copy()
    aim = np.array(np.broadcast_arrays(aims[0, :, None], aims[1, None]))
    now = pair.astype(np.int8)[:, None, None]
    walls = aim == WALL
    steps = aim >> 2 != now >> 2
    collisions = steps & ~walls & ((aim >> 2 == now[::-1] >> 2) | (aim >> 2 == aim[::-1] >> 2))
    end = np.where(walls | collisions, now, aim)
    damage = np.where(one.distance > 0, SHOT_RANGE + 1 - one.distance, 0)
    shots = np.zeros(end.shape, np.int8)
    attack = Card.ATTACK.code
    shots[1, attack] = damage[end[0, attack], end[1, attack] >> 2]
    shots[0, :, attack] = damage[end[1, :, attack], end[0, :, attack] >> 2]
    losses = [loss.astype(np.int8).reshape(2, -1) for loss in (walls, collisions, shots)]
    after = placement[end[0], end[1]].ravel()
    return Geometry(pair, placement, view, after, losses[0], losses[1], losses[2], np.sum(losses, 0, np.int8))
