"""Estimates from many games. Game `i` of a sample is the very game that `play(programs, seed=seed + i)` plays."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from robots.engine.arena import TURN_LIMIT, check_count
from robots.engine.batch import OUT_OF_TIME, Batch, streams_of
from robots.engine.batch_duels import play_duels
from robots.engine.batch_melees import play_melees
from robots.engine.behaviour import literal_behaviour
from robots.engine.game import Game, play
from robots.engine.geometry import POSES
from robots.engine.outlook import Forecast, square_maps
from robots.engine.program import Program
from robots.engine.scoring import Odds

SAMPLE_GAMES = 20_000
_ROBOTS_AT_ONCE = 2**16  # Larger batches fall out of a 1 MB cache; smaller ones pay more for each NumPy call.


def sample(programs: Sequence[Program], games: int = SAMPLE_GAMES, seed: int = 0) -> Forecast:
    """Plays that many games of 2 to 6 programs."""
    if games < 1:
        raise ValueError("A sample needs at least one game.")
    wins, played = np.zeros((2, len(programs), POSES))
    lengths, out_of_time = np.zeros(TURN_LIMIT), 0
    for _, batch in _batches(programs, games, seed):
        for seat, start in enumerate(batch.start):
            wins[seat] += np.bincount(start, batch.result == seat, POSES)
            played[seat] += np.bincount(start, minlength=POSES)
        lengths += np.bincount(batch.turns - 1, minlength=TURN_LIMIT)
        out_of_time += int(np.count_nonzero(batch.result == OUT_OF_TIME))
    odds = Odds(tuple((wins.sum(axis=1) / games).tolist()), float(games - wins.sum()) / games, exact=False)
    return Forecast(odds, tuple((lengths / games).tolist()), out_of_time / games, *square_maps(wins, played), games)


def find_game(
    programs: Sequence[Program],
    seat: int,
    result: Literal["win", "lose", "draw"],
    *,
    first_seed: int = 0,
    games: int = SAMPLE_GAMES,
) -> Game | None:
    """The first game from `first_seed` on with that result for the seat. To lose is to see another seat win."""
    if not 0 <= seat < len(programs):
        raise ValueError(f"There is no seat {seat} in a game of {len(programs)} robots.")
    if result not in ("win", "lose", "draw"):
        raise ValueError('The result to find is "win", "lose" or "draw".')
    for seed, batch in _batches(programs, games, first_seed, first_batch=256):
        won, drawn = batch.result == seat, batch.result < 0
        if len(found := np.flatnonzero({"win": won, "draw": drawn, "lose": ~won & ~drawn}[result])):
            return play(programs, seed=seed + int(found[0]))
    return None


def _batches(
    programs: Sequence[Program], games: int, seed: int, first_batch: int | None = None
) -> Iterator[tuple[int, Batch]]:
    """Each batch with the seed of its first game."""
    check_count(len(programs))
    bots = [literal_behaviour(program) for program in programs]
    at_once, stop = _ROBOTS_AT_ONCE // len(bots), seed + games
    size = first_batch or at_once
    while seed < stop:
        streams = streams_of(seed, min(size, stop - seed))
        yield seed, play_duels(bots[0], bots[1], streams) if len(bots) == 2 else play_melees(bots, streams)
        seed, size = seed + size, at_once
