"""Plays many duels at once, as arrays."""

from collections.abc import Callable

import numpy as np

from robots.engine.arena import FULL_LIFE, TURN_LIMIT
from robots.engine.batch import Batch, Chooser, Streams
from robots.engine.behaviour import Behaviour, Ints
from robots.engine.cards import ACTIONS, Card
from robots.engine.geometry import PLACEMENTS, geometry

_WORTH_DROPPING = 0.25  # The share of finished games at which copying the rest pays, measured on the 40-bot field.


def play_duels(
    a: Behaviour,
    b: Behaviour,
    streams: Streams,
    *,
    first_memories: Ints | None = None,
    on_turn: Callable[[Ints, Ints], None] | None = None,
) -> Batch:
    """One game per stream.

    `first_memories` starts the first seat with another memory in each game. `on_turn` is given the moves of the games
    still going on, and their lives before harm, with shape (seats, games).
    """
    board = geometry()
    situation = board.view * FULL_LIFE - 1
    batch = Batch.starting(streams, 2)
    games, placement = np.arange(len(streams)), board.placement[batch.start[0], batch.start[1]]
    going = np.ones(len(games), bool)
    lives = np.full((2, len(games)), FULL_LIFE, np.int8)
    memories = [np.full(len(games), bot.start_memory) for bot in (a, b)]
    if first_memories is not None:
        memories[0] = first_memories
    choosers = Chooser(a, 0), Chooser(b, 1)
    move_shares = a.action * len(ACTIONS) * PLACEMENTS, b.action * PLACEMENTS
    rests = [(bot.action == Card.REST.code).astype(np.int8) for bot in (a, b)]
    for turn in range(1, TURN_LIMIT + 1):
        move = placement
        for seat, bot in enumerate((a, b)):
            row = situation[seat].take(placement) + lives[seat]
            if bot.memories > 1:
                row += memories[seat] * bot.choice.shape[1]
            outcome = choosers[seat].outcomes(bot.choice.take(row), streams, turn)
            move = move + move_shares[seat].take(outcome)
            if bot.memories > 1:
                memories[seat] = bot.memory.take(outcome)
            if rests[seat].any():
                lives[seat] += rests[seat].take(outcome) & (lives[seat] < FULL_LIFE)
        if on_turn:
            on_turn(move[going], lives[:, going].astype(np.int64))
        placement = board.after.take(move)
        lives -= board.harm.take(move, axis=1)
        if not len(over := np.flatnonzero(np.minimum(lives[0], lives[1]) <= 0)):
            continue
        ended = over.compress(going.take(over))
        batch.finish(games.take(ended), lives.take(ended, axis=1).astype(np.int64), turn)
        # Finished games play on unheeded, with fresh lives, until there are enough of them to drop.
        going[over] = False
        lives[0][over] = lives[1][over] = FULL_LIFE
        if np.count_nonzero(going) < (1 - _WORTH_DROPPING) * len(going):
            if not len(kept := np.flatnonzero(going)):
                break
            games, streams = games.take(kept), streams.take(kept)
            placement, going = placement.take(kept), going.take(kept)
            lives, memories = lives.take(kept, axis=1), [memory.take(kept) for memory in memories]
    return batch
