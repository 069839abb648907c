"""The board of a duel as tables: every placement of two robots, and what every pair of actions does to it.

Turning the whole board changes nothing, so a *placement* here has the first robot facing north. There are 2,400.
A *pose* is one robot's `square * 4 + heading`, with `square = y * SIDE + x`.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from robots.engine import arena
from robots.engine.arena import HEADINGS, SHOT_RANGE, SIDE, STEP_TURNS, Placement
from robots.engine.behaviour import Ints
from robots.engine.cards import ACTIONS, Card
from robots.engine.views import VIEWS

SQUARES = SIDE * SIDE
POSES = SQUARES * 4
PLACEMENTS = SQUARES * (SQUARES - 1) * 4
WALL = -1


@dataclass(frozen=True, eq=False)
class Poses:
    """What holds for one robot, however many others there are."""

    aim: Ints  # (poses, actions) the pose that it would take, or WALL
    edge: Ints  # (poses,)
    distance: Ints  # (poses, squares) how far straight ahead the square lies, or 0
    view: Ints  # (enemy, edge, threatened, face to face) the view's number


@dataclass(frozen=True, eq=False)
class Geometry:
    poses: Ints  # (seats, placements)
    placement: Ints  # (poses, poses)
    view: Ints  # (seats, placements)
    after: Ints  # (placements, actions, actions)
    walls: Ints  # (seats, placements, actions, actions) life lost to walls
    collisions: Ints  # likewise, to steps into the other robot's way
    shots: Ints  # likewise, to the other robot's attack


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
    return Poses(aim, np.array([arena.edge_distance(at) for at in every]), distance, view)


@cache
def geometry() -> Geometry:
    one = poses()
    square, heading = np.divmod(np.arange(POSES), 4)
    turned_right = (square % SIDE * SIDE + SIDE - 1 - square // SIDE) * 4 + (heading + 1) % 4
    pair = np.array(np.nonzero((heading == 0)[:, None] & (square[:, None] != square)))
    placement, rotated = np.zeros((POSES, POSES), np.int64), pair
    for _ in HEADINGS:
        placement[rotated[0], rotated[1]] = np.arange(PLACEMENTS)
        rotated = turned_right[rotated]

    enemy = one.distance[pair, pair[::-1] >> 2]
    seen = enemy[::-1]
    view = one.view[enemy, one.edge[pair], ((seen > 0) & (seen <= SHOT_RANGE)) * 1, (enemy * seen > 0) * 1]

    # Shapes from here: (seats, placements, first seat's action, second seat's action). Small types halve the time.
    aims = one.aim.astype(np.int8)[pair]
    aim = np.array(np.broadcast_arrays(aims[0, :, :, None], aims[1, :, None, :]))
    now = pair.astype(np.int8)[:, :, None, None]
    walls = aim == WALL
    steps = aim >> 2 != now >> 2
    collisions = steps & ~walls & ((aim >> 2 == now[::-1] >> 2) | (aim >> 2 == aim[::-1] >> 2))
    end = np.where(walls | collisions, now, aim)
    damage = np.where(one.distance > 0, SHOT_RANGE + 1 - one.distance, 0)
    shots = np.zeros(end.shape, np.int8)
    attack = Card.ATTACK.code
    shots[1, :, attack, :] = damage[end[0, :, attack, :], end[1, :, attack, :] >> 2]
    shots[0, :, :, attack] = damage[end[1, :, :, attack], end[0, :, :, attack] >> 2]
    return Geometry(
        pair, placement, view, placement[end[0], end[1]], walls.astype(np.int8), collisions.astype(np.int8), shots
    )
