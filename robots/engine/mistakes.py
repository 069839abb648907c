"""Finds a game that one card loses: with another card in its place, the same start and coins end better."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np

from robots.engine.batch import streams_of
from robots.engine.batch_duels import play_duels
from robots.engine.behaviour import Ints, literal_behaviour
from robots.engine.game import Game, play
from robots.engine.program import Program

Result = Literal["lose", "draw", "win"]

_RESULTS: tuple[Result, ...] = ("lose", "draw", "win")
_OPPONENTS = 3
_GAMES = 2048  # Against each. A change that matters in fewer games than one in so many teaches little.
_LOOKED_AT = 16  # Of those games: the shortest, which are then played card by card.


@dataclass(frozen=True)
class Mistake:
    """A game that the card at `place` spoils. It doesn't say which card would do better."""

    place: int
    opponent: int
    """Its index. The coached program has the first seat."""
    seed: int
    turn: int
    """Counted from 1: the first in which the better card leads to another action."""
    result: Result
    could: Result
    """How the game ends with the better card."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def find_mistake(
    program: Program, changed: Program, place: int, opponents: Sequence[Program], gains: Sequence[float]
) -> Mistake | None:
    """The game that is easiest to learn from, against the opponents against whom the change `gains` most."""
    helped = sorted((index for index, gain in enumerate(gains) if gain > 0), key=lambda index: -gains[index])
    found = []
    for index in helped[:_OPPONENTS]:
        for seed in _better_games(program, changed, opponents[index]):
            game = play([program, opponents[index]], seed=seed)
            if mistake := mistake_in(game, play([changed, opponents[index]], seed=seed), place, index):
                found.append((_difficulty(mistake, game), mistake))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def mistake_in(game: Game, mended: Game, place: int, opponent: int) -> Mistake | None:
    """From one game as it went, and as it goes with another card at `place`. None unless that ends better."""
    result, could = _result(game), _result(mended)
    if _RESULTS.index(could) <= _RESULTS.index(result):
        return None
    turns = enumerate(zip(game.turns, mended.turns, strict=False), 1)
    turn = next(number for number, (went, goes) in turns if went[0].action is not goes[0].action)
    return Mistake(place, opponent, game.seed, turn, result, could)


def _result(game: Game) -> Result:
    return "draw" if game.winner is None else "lose" if game.winner else "win"


def _better_games(program: Program, changed: Program, opponent: Program) -> Iterator[int]:
    """Seeds: losses before draws, the best ending first, and then the shortest."""
    streams, rival = streams_of(0, _GAMES), literal_behaviour(opponent)
    went, goes = (play_duels(literal_behaviour(one), rival, streams) for one in (program, changed))
    result, could = _ranks(went.result), _ranks(goes.result)
    seeds = np.flatnonzero(could > result)
    yield from seeds[np.lexsort((went.turns[seeds], -could[seeds], result[seeds]))][:_LOOKED_AT].tolist()


def _ranks(winners: Ints) -> Ints:
    """As `_RESULTS` numbers them."""
    return np.where(winners < 0, 1, 2 * (winners == 0))


def _difficulty(mistake: Mistake, game: Game) -> tuple[int, ...]:
    """Best is a loss that could be a win, where the card is on that turn's path and the harm follows at once."""
    moves = [turn[0] for turn in game.turns]
    harmed = (turn for turn in range(mistake.turn - 1, len(moves)) if moves[turn].crash or game.turns[turn][1].shot)
    return (
        _RESULTS.index(mistake.result),
        -_RESULTS.index(mistake.could),
        mistake.place not in moves[mistake.turn - 1].path,
        next(harmed, len(moves)) - mistake.turn,
        len(moves),
    )
