"""One match: its seeds, its games, and who won. All of it follows from the programs and the seeds."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import ceil

from leagues.tournaments.rules.formats import Format
from leagues.tournaments.rules.results import Lineup
from robots import engine
from robots.engine import Game, Odds, Program

EQUAL_ODDS = 1e-9
"""Chances this close differ only by rounding, as those of a bot and its mirror image can."""


class Decider(StrEnum):
    BYE = "bye"
    GAMES = "games"
    OUTLASTING = "outlasting"
    ODDS = "odds"
    SEEDING = "seeding"


@dataclass(frozen=True)
class Outcome:
    wins: tuple[int, ...]
    places: tuple[int, ...]
    decider: Decider
    """What settled first place."""
    winners: tuple[int | None, ...] = ()
    """The seat that won each game."""
    outlasted: tuple[int, ...] = ()
    """In a melee: how many rivals each seat saw go out before it, over all the games."""
    odds: Odds | None = None
    """For a level knockout match."""


BYE = Outcome((0,), (1,), Decider.BYE)


def seeds_for(tournament_seed: int, number: int, slot: int, *, seats: int, games: int) -> list[int]:
    """One seed for each start. Every seat plays every start, so a heat's games are rounded up to suit its size."""
    labels = (f"{tournament_seed}/{number}/{slot}/{index}" for index in range(ceil(games / seats) if seats > 1 else 0))
    return [int.from_bytes(hashlib.sha256(label.encode()).digest()[:8]) % 10**9 for label in labels]


def play_game(programs: Sequence[Program], seeds: Sequence[int], index: int) -> Game:
    """Game `index`, from 0. The robots keep their seats, and so their colours, and pass the starting squares round."""
    which, turn = divmod(index, len(programs))
    start = engine.random_start(len(programs), seeds[which])
    return engine.play(programs, start=start[turn:] + start[:turn], seed=seeds[which])


def play_match(format: Format, lineup: Lineup, programs: Sequence[Program], seeds: Sequence[int]) -> Outcome:
    games = [play_game(programs, seeds, index) for index in range(len(seeds) * len(programs))]
    winners = tuple(game.winner for game in games)
    wins = tuple(winners.count(seat) for seat in range(len(programs)))
    if format is Format.MELEE:
        return _heat(lineup, wins, winners, tuple(map(sum, zip(*map(_outlasted, games), strict=True))))
    if wins[0] != wins[1]:
        return Outcome(wins, _places(wins[0] > wins[1]), Decider.GAMES, winners)
    if format is not Format.KNOCKOUT:
        return Outcome(wins, (1, 1), Decider.GAMES, winners)
    odds = engine.odds(*programs)
    if abs(lead := odds.wins[0] - odds.wins[1]) > EQUAL_ODDS:
        return Outcome(wins, _places(lead > 0), Decider.ODDS, winners, odds=odds)
    return Outcome(wins, _places(lineup[0] < lineup[1]), Decider.SEEDING, winners, odds=odds)


def _places(first_seat_wins: bool) -> tuple[int, int]:
    return (1, 2) if first_seat_wins else (2, 1)


def _outlasted(game: Game) -> list[int]:
    turns_alive = [sum(turn[seat].life > 0 for turn in game.turns) for seat in range(len(game.start))]
    return [sum(other < own for other in turns_alive) for own in turns_alive]


def _heat(
    lineup: Lineup, wins: tuple[int, ...], winners: tuple[int | None, ...], outlasted: tuple[int, ...]
) -> Outcome:
    merits = [(won, lasted, -entrant) for won, lasted, entrant in zip(wins, outlasted, lineup, strict=True)]
    order = sorted(merits, reverse=True)
    steps = zip((Decider.GAMES, Decider.OUTLASTING, Decider.SEEDING), order[0], order[1], strict=True)
    decider = next(decider for decider, first, second in steps if first != second)
    return Outcome(wins, tuple(order.index(merit) + 1 for merit in merits), decider, winners, outlasted)
