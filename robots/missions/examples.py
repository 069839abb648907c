"""Plays seeded games of a mission: to find one worth showing, and to estimate a chance that is past the budget."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from robots.engine.batch import Chooser, streams_of
from robots.engine.batch_melees import situations
from robots.engine.behaviour import Bools, Floats, Ints, leaves_of, literal_behaviour
from robots.engine.chain import ENDS
from robots.engine.program import Program
from robots.engine.sparse import multiply
from robots.missions.budget import flips_coins
from robots.missions.exact import FAILED, explore
from robots.missions.games import Showing, play_mission
from robots.missions.mission import Mission
from robots.missions.table import Table, placements, start_poses

SAMPLED_GAMES = 20_000
"""Good to about 0.7 points."""
NO_SEED = -1
"""Stands for the seed of a game that is too rare to have one, and whose coins were set one by one."""

_GAMES_TO_CHOOSE_FROM = 400
_LONG_GAMES_TO_COMPARE = 4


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
    for ended in play_games(mission, program, starts):
        if len(ended.failed):
            # Of games that run out of time, some are soon seen to be stuck.
            seeds = _spread(ended.failed, _LONG_GAMES_TO_COMPARE) if ended.turn == mission.turns else ended.failed[:1]
            games = (_replay(mission, program, starts, seed) for seed in dict.fromkeys(seeds.tolist()))
            return min(games, key=lambda shown: shown.turn)
    return None


def passing_game(mission: Mission, program: Program, starts: Ints) -> Showing | None:
    """One of middling length: the shortest is mostly a gift of the start, and the longest a bore."""
    seeds: list[int] = []
    for ended in play_games(mission, program, starts):
        seeds += ended.succeeded.tolist()
        if len(seeds) > len(starts) // 2:
            break
    return _replay(mission, program, starts, seeds[min(len(starts) // 2, len(seeds) - 1)]) if seeds else None


def rare_failing_game(mission: Mission, program: Program) -> Showing | None:
    """A shortest way through the chain to a failure, however unlikely its coins. None if there is none."""
    table = Table.of(mission, program)
    if (explored := explore(table)) is None:
        return None
    chain, starts = explored.chain, slice(ENDS, ENDS + mission.starts)

    def doomed_within(at_the_end: Bools) -> list[Bools]:
        """By turns to go, the states that can still fail; up to the first with a start among them."""
        layers = [at_the_end]
        while len(layers) == 1 or (len(layers) <= mission.turns and (at_the_end[ENDS:].any() or not found(layers))):
            layers.append(multiply(chain.source, chain.target, chain.chance, layers[-1].astype(float)) > 0)
        return layers

    def found(layers: list[Bools]) -> bool:
        return bool(layers[-1][starts].any())

    harmed = np.arange(chain.states) == FAILED
    too_late = (explored.at_the_end == 0) & (np.arange(chain.states) >= ENDS)
    if not (found(layers := doomed_within(harmed)) or found(layers := doomed_within(too_late))):
        return None

    state = ENDS + (start := int(layers.pop()[starts].argmax()))
    seen, done = [], []
    for doomed in reversed(layers):
        before = explored.states.take(np.array([state - ENDS]))
        choice = table.choices(before)
        parent, outcome, _chance = table.branches(choice, table.widths(before, choice))
        targets = chain.target[chain.source.searchsorted(state) :][: len(parent)]
        way = int(doomed.take(targets).argmax())
        seen.append(situations(before.pose.astype(np.int64), before.lives)[:, 0])
        done.append(np.where(before.lives[:, 0] > 0, table.step(before.take(parent), outcome).action[:, way], -1))
        state = int(targets[way])
    programs = mission.programs(program)
    draws = [_draws(one, np.array(seen)[:, seat], np.array(done)[:, seat]) for seat, one in enumerate(programs)]
    at = placements(start_poses(mission)[:, start])
    return play_mission(mission, program, at, NO_SEED, lambda turn, seat: draws[seat][turn - 1])


def _draws(program: Program, seen: Ints, done: Ints) -> list[int]:
    """For each turn, a draw that makes the program do this action in this situation. An action of -1 is any."""
    leaves = leaves_of(program)
    ways: dict[int, list[int]] = {0: []}  # By the memory that they leave.
    for situation, action in zip(seen, done, strict=True):
        onward = {}
        for memory, way in ways.items():
            draw = 0  # The cards that coins can lead to share the draws among them, in order.
            for leaf in np.flatnonzero(leaves.possible[:, memory, situation]):
                if action in (-1, leaves.action[leaf]):
                    onward[int(leaves.memory[leaf])] = [*way, draw]
                draw += int(leaves.chance[leaf] * 2**64)
        ways = onward
    return next(iter(ways.values()))


def _spread(items: Ints, count: int) -> Ints:
    """So many of the items, each about as often as any other."""
    return np.resize(np.random.default_rng(0).permutation(items), count)


def _replay(mission: Mission, program: Program, starts: Ints, seed: int) -> Showing:
    return play_mission(mission, program, placements(start_poses(mission)[:, starts[seed]]), seed)
