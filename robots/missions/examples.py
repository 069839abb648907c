"""Plays seeded games of a mission: to find one worth showing, and to estimate a chance that is past the budget.

Where a mission with rivals allows some losses, the earliest ones are passed over, as the start's fault.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from robots.engine.batch import Chooser, streams_of
from robots.engine.behaviour import Floats, Ints, literal_behaviour
from robots.engine.program import Program
from robots.missions.budget import flips_coins
from robots.missions.games import Showing, play_mission
from robots.missions.mission import Mission
from robots.missions.table import Table, placements, start_poses

SAMPLED_GAMES = 20_000
"""Good to about 0.7 points."""

_GAMES_TO_CHOOSE_FROM = 400
_LONG_GAMES_TO_COMPARE = 4
_FIRST_FAIR_LOSS = 5  # A turn.


@dataclass(frozen=True, eq=False)
class Ended:
    """The games that ended in one turn. A game's number is its seed."""

    turn: int
    succeeded: Ints
    failed: Ints


def play_games(mission: Mission, program: Program, starts: Ints) -> Iterator[Ended]:
    """Game `i` is `play_mission` from the start numbered `starts[i]`, with the seed `i`."""
    table = Table(mission, [literal_behaviour(one) for one in mission.programs(program)])
    choosers = [Chooser(bot, seat) for seat, bot in enumerate(table.bots)]
    games, streams = np.arange(len(starts)), streams_of(0, len(starts))
    states = table.starting(start_poses(mission).take(starts, axis=1))
    for turn in range(1, mission.turns + 1):
        choice = table.choices(states)
        step = table.step(states, np.array([one.outcomes(choice[s], streams, turn) for s, one in enumerate(choosers)]))
        states, succeeded, failed = step.after, step.succeeded, step.failed
        if turn == mission.turns:
            failed = failed | ~table.holds(states)
            succeeded = ~failed
        if (over := succeeded | failed).any():
            yield Ended(turn, games[succeeded], games[failed])
            if not len(kept := np.flatnonzero(~over)):
                return
            games, streams, states = games.take(kept), streams.take(kept), states.take(kept)


def sampled_starts(mission: Mission) -> Ints:
    """Every start equally often, as near as can be."""
    return _spread(np.arange(mission.starts), SAMPLED_GAMES)


def likely_starts(mission: Mission, program: Program, chances: Floats) -> Ints:
    """Starts for a batch of games, from among the likeliest to give the end whose chances these are."""
    starts = np.flatnonzero(chances >= chances.max() / 2)
    lucky = any(map(flips_coins, mission.programs(program)))
    return _spread(starts, _GAMES_TO_CHOOSE_FROM if lucky else min(len(starts), _GAMES_TO_CHOOSE_FROM))


def failing_game(mission: Mission, program: Program, starts: Ints) -> Showing | None:
    """The one that goes wrong soonest."""
    # Where some games may be lost, the quickest losses are a bad start's fault, and say nothing about the program.
    fair = _FIRST_FAIR_LOSS if mission.pass_chance < 1 and mission.rivals else 1
    seeds: list[int] = []
    for ended in play_games(mission, program, starts):
        if ended.turn < mission.turns:
            seeds = ended.failed[:1].tolist() or seeds
        elif not seeds:  # Of games that run out of time, some are soon seen to be stuck.
            seeds = ended.failed[:_LONG_GAMES_TO_COMPARE].tolist()
        if len(ended.failed) and ended.turn >= fair:
            break
    games = (_replay(mission, program, starts, seed) for seed in seeds)
    return min(games, key=lambda shown: shown.turn, default=None)


def passing_game(mission: Mission, program: Program, starts: Ints) -> Showing | None:
    """One of middling length: the shortest is mostly a gift of the start, and the longest a bore."""
    seeds: list[int] = []
    for ended in play_games(mission, program, starts):
        seeds += ended.succeeded.tolist()
        if len(seeds) > len(starts) // 2:
            break
    return _replay(mission, program, starts, seeds[min(len(starts) // 2, len(seeds) - 1)]) if seeds else None


def _spread(items: Ints, count: int) -> Ints:
    """So many of the items, each about as often as any other."""
    return np.resize(np.random.default_rng(0).permutation(items), count)


def _replay(mission: Mission, program: Program, starts: Ints, seed: int) -> Showing:
    return play_mission(mission, program, placements(start_poses(mission)[:, starts[seed]]), seed)
