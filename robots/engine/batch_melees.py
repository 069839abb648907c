"""Plays many games of two to six robots at once, as arrays. Most shapes are (seats, games)."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from robots.engine.arena import FULL_LIFE, SHOT_RANGE, SIDE, TURN_LIMIT
from robots.engine.batch import Batch, Chooser, Streams
from robots.engine.behaviour import Behaviour, Ints
from robots.engine.cards import ACTIONS, Card
from robots.engine.geometry import POSES, SQUARES, WALL, Small, poses

_GONE = POSES  # The pose of a robot that is out: on a square of its own, where it sees nothing and never moves.
_SEAT_BITS = 3
_NOBODY = SIDE << _SEAT_BITS  # As a sighting: further than any robot can be.


@cache
def _tables() -> tuple[Ints, Small, Ints]:
    """`poses()` with `_GONE` added, flattened: aims, distances (shifted, to make room for a seat), and edges."""
    one = poses()
    aim = np.pad(one.aim, ((0, 1), (0, 0)), constant_values=_GONE)
    distance = np.pad(one.distance, (0, 1))
    sighting = np.where(distance > 0, distance << _SEAT_BITS, _NOBODY).astype(np.int8)
    return aim.ravel(), sighting.ravel(), np.append(one.edge, 1)


def play_melees(bots: Sequence[Behaviour], streams: Streams) -> Batch:
    """One game per stream."""
    batch = Batch.starting(streams, len(bots))
    games, pose = np.arange(len(streams)), batch.start
    lives = np.full(pose.shape, FULL_LIFE, np.int8)
    memories = np.repeat([[bot.start_memory] for bot in bots], len(games), axis=1)
    choosers = [Chooser(bot, seat) for seat, bot in enumerate(bots)]
    for turn in range(1, TURN_LIMIT + 1):
        situation = situations(pose, lives)
        action = np.empty_like(pose)
        for seat, bot in enumerate(bots):
            choice = bot.choice.take(memories[seat] * bot.choice.shape[1] + situation[seat])
            outcome = choosers[seat].outcomes(choice, streams, turn)
            action[seat], memories[seat] = bot.action.take(outcome), bot.memory.take(outcome)

        pose, _harm = act(pose, lives, action)

        over = (lives > 0).sum(axis=0, dtype=np.int8) <= 1
        if over.any():
            batch.finish(games[over], lives[:, over].astype(np.int64), turn)
            if not len(kept := np.flatnonzero(~over)):
                break
            games, streams = games.take(kept), streams.take(kept)
            pose, lives, memories = pose.take(kept, axis=1), lives.take(kept, axis=1), memories.take(kept, axis=1)
    return batch


def situations(pose: Ints, lives: Small) -> Ints:
    """Each robot's number in `SITUATIONS`."""
    return _views(pose) * FULL_LIFE + np.maximum(lives - 1, 0)


def act(pose: Ints, lives: Small, action: Ints) -> tuple[Ints, Small]:
    """Carries out a turn's actions, changing `lives`. Gives the new poses, and the life lost to crashes and shots."""
    lives += (action == Card.REST.code) & (lives > 0) & (lives < FULL_LIFE)
    pose, crashed = _move(pose, action)
    harm = crashed + _damage(pose, action)
    lives -= harm
    np.putmask(pose, lives <= 0, _GONE)
    return pose, harm


def _sight(pose: Ints) -> tuple[Small, Small]:
    """The seat that each robot sees, and its distance, which is `SIDE` when there is none."""
    sighting = _tables()[1]
    rows, squares = pose * (SQUARES + 1), pose >> 2
    nearest = np.full(pose.shape, _NOBODY, np.int8)
    for seat, square in enumerate(squares):
        np.minimum(nearest, sighting.take(rows + square) + np.int8(seat), out=nearest)
    return nearest & np.int8((1 << _SEAT_BITS) - 1), nearest >> np.int8(_SEAT_BITS)


def _views(pose: Ints) -> Ints:
    seen, distance = _sight(pose)
    seats = np.arange(len(pose), dtype=np.int8)[:, None]
    threatened, facing = np.zeros((2, *pose.shape), bool)
    for other in range(len(pose)):
        watched = (seen[other] == seats) & (distance[other] < SIDE)
        threatened |= watched & (distance[other] <= SHOT_RANGE)
        facing |= watched & (seen == other) & (distance < SIDE)
    enemy = distance * (distance < SIDE)
    # The flat index into `view`, whose shape is (enemy, edge, threatened, face to face).
    senses = enemy * np.int8((SIDE + 1) * 4) + threatened * np.int8(2) + facing
    views: Ints = poses().view.take(_tables()[2].take(pose) * 4 + senses)
    return views


def _move(pose: Ints, action: Ints) -> tuple[Ints, Small]:
    aim = _tables()[0].take(pose * len(ACTIONS) + action)
    squares, aimed = pose.astype(np.int8) >> 2, aim.astype(np.int8) >> 2
    claims = np.zeros(pose.shape, np.int8)  # A free square has one claim: the robot's own.
    for other in range(len(pose)):
        claims += (aimed == squares[other]) | (aimed == aimed[other])
    crashed = (aim == WALL) | ((aimed != squares) & (claims > 1))
    return aim + (pose - aim) * crashed, crashed.astype(np.int8)


def _damage(pose: Ints, action: Ints) -> Small:
    seen, distance = _sight(pose)
    dealt = np.maximum(SHOT_RANGE + 1 - distance, 0) * (action == Card.ATTACK.code)
    seats = np.arange(len(pose), dtype=np.int8)[:, None]
    damage = np.zeros(pose.shape, np.int8)
    for other in range(len(pose)):
        damage += (seen[other] == seats) * dealt[other]
    return damage
