"""Plays many duels at once, as arrays."""

from functools import cache

import numpy as np

from robots.engine.arena import FULL_LIFE, TURN_LIMIT
from robots.engine.batch_luck import Chooser, Streams, start_poses
from robots.engine.behaviour import Behaviour, Ints
from robots.engine.cards import ACTIONS, Card
from robots.engine.geometry import geometry

DRAW = -1


@cache
def _tables() -> tuple[Ints, Ints, Ints]:
    board = geometry()
    harm = (board.walls + board.collisions + board.shots).reshape(2, -1)
    return board.view * FULL_LIFE - 1, board.after.ravel(), harm


def play_duels(a: Behaviour, b: Behaviour, streams: Streams) -> tuple[Ints, Ints]:
    """Each game's winner (or DRAW) and its number of turns."""
    situation, after, harm = _tables()
    poses = start_poses(streams, 2)
    placement = geometry().placement[poses[0], poses[1]]
    games = np.arange(len(streams))
    winner, length = np.full(len(games), DRAW), np.full(len(games), TURN_LIMIT)
    lives = np.full((2, len(games)), FULL_LIFE)
    memories = np.repeat([[a.start_memory], [b.start_memory]], len(games), axis=1)
    choosers = Chooser(a, 0), Chooser(b, 1)
    for turn in range(1, TURN_LIMIT + 1):
        move = placement
        for seat, bot in enumerate((a, b)):
            choice = bot.choice.take(
                memories[seat] * bot.choice.shape[1] + situation[seat].take(placement) + lives[seat]
            )
            outcome = choosers[seat].outcomes(choice, streams, turn)
            action = bot.action.take(outcome)
            memories[seat] = bot.memory.take(outcome)
            lives[seat] += (action == Card.REST.code) & (lives[seat] < FULL_LIFE)
            move = move * len(ACTIONS) + action
        placement = after.take(move)
        lives -= harm.take(move, axis=1)
        over = lives.min(axis=0) <= 0
        if over.any():
            ended = games[over]
            winner[ended] = np.select(list(lives[:, over] > 0), [0, 1], DRAW)
            length[ended] = turn
            going = np.flatnonzero(~over)
            if not len(going):
                break
            games, streams, placement = games.take(going), streams.take(going), placement.take(going)
            lives, memories = lives.take(going, axis=1), memories.take(going, axis=1)
    return winner, length
