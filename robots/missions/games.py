"""One game of a mission, judged turn by turn as the rules tell it. The array code is tested against this."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import count, islice
from typing import Any

from robots.engine import luck
from robots.engine.arena import Placement
from robots.engine.cards import Card
from robots.engine.game import Crash, Game, Move, play_turn
from robots.engine.program import Program
from robots.messages import Message
from robots.missions import messages
from robots.missions.mission import Mission, MissionError, Square

Coins = Callable[[int, int], int]
"""From a turn and a seat to a draw, as `luck.draw` gives."""
Turn = tuple[Move, ...]


class Reason(StrEnum):
    """Why a game ends as it does. The last four are ways to run out of time."""

    DONE = "done"
    WALL = "wall"
    ROBOT = "robot"
    SHOT = "shot"
    LOOP = "loop"
    FLAGS = "flags"
    RIVALS = "rivals"
    LIFE = "life"


@dataclass(frozen=True)
class Showing:
    """A whole game, whose `winner` is 0 only if the mission was done."""

    game: Game
    turn: int
    """Where to stop, counted from 1: the last turn, or for `LOOP` the first that brings nothing new."""
    reason: Reason
    message: Message

    @property
    def succeeded(self) -> bool:
        return self.reason is Reason.DONE


@dataclass(frozen=True)
class Question:
    """An opener with its answer. The player watches all but the last turn of `game`, and guesses that one."""

    program: Program
    choices: tuple[Card, ...]
    answer: Card
    game: Game

    def to_json(self) -> dict[str, Any]:
        return {
            "program": self.program.to_json(),
            "choices": [card.value for card in self.choices],
            "answer": self.answer.value,
            "game": self.game.to_json(events=True, paths_for=[0]),
        }


def play_mission(
    mission: Mission, program: Program, start: Sequence[Placement], seed: int = 0, coins: Coins | None = None
) -> Showing:
    """The seed gives the coins as in `play`, unless they are given."""
    goal, programs = mission.goal, mission.programs(program)
    flags = frozenset(goal.visit) - {start[0][:2]}
    turns: list[Turn] = []
    history = [_state(_before(mission, start), flags)]
    for moves in _turns(mission, programs, start, coins or partial(luck.draw, seed)):
        turns.append(moves)
        me, rivals = moves[0], sum(move.life > 0 for move in moves[1:])
        flags -= {(me.x, me.y)}
        history.append(_state(moves, flags))
        turn = len(turns)
        hit = any(move.shot and move.shot.target == 0 for move in moves)
        if not me.life or (goal.unharmed and (hit or me.crash)):
            reason, message = _harm(me, turn)
        elif not flags and not (goal.defeat and rivals) and me.life >= goal.life:
            if goal.survive and turn < mission.turns:
                continue
            reason, message = Reason.DONE, messages.DONE(turn=turn)
        elif turn < mission.turns:
            continue
        elif (again := _first_repeat(history)) and not _flipped(programs, turns):
            turn, reason, message = again, Reason.LOOP, messages.GOES_ROUND(turn=again)
        elif flags:
            reason, message = Reason.FLAGS, messages.FLAGS_LEFT(flags=len(flags))
        elif goal.defeat and rivals:
            reason, message = Reason.RIVALS, messages.RIVALS_LEFT(rivals=rivals)
        else:
            reason, message = Reason.LIFE, messages.LIFE_LOW(life=me.life, wanted=goal.life)
        break
    standing = [seat for seat, move in enumerate(turns[-1]) if move.life]
    winner = 0 if reason is Reason.DONE else standing[0] if len(standing) == 1 and standing[0] else None
    return Showing(Game(seed, tuple(start), tuple(turns), winner), turn, reason, message)


def ask(mission: Mission) -> Question | None:
    """The mission's opener, if it has one, with the answer that the rules give."""
    if (opener := mission.opener) is None:
        return None
    programs = mission.programs(opener.program)
    turns = tuple(islice(_turns(mission, programs, opener.start, partial(luck.draw, 0)), opener.turn))
    answer = turns[-1][0].action
    if answer is None or answer not in opener.choices or _flipped(programs[:1], turns[-1:]):
        raise MissionError(messages.NO_ANSWER())
    return Question(opener.program, opener.choices, answer, Game(0, opener.start, turns, None))


def _before(mission: Mission, start: Sequence[Placement]) -> Turn:
    return tuple(Move(None, *at, life) for at, life in zip(start, mission.lives, strict=True))


def _turns(mission: Mission, programs: Sequence[Program], start: Sequence[Placement], coins: Coins) -> Iterator[Turn]:
    moves = _before(mission, start)
    for turn in count(1):
        yield (moves := play_turn(programs, moves, [coins(turn, seat) for seat in range(len(moves))]))


def _state(moves: Turn, flags: frozenset[Square]) -> object:
    return flags, [(move.x, move.y, move.heading, move.life, move.stored) for move in moves]


def _first_repeat(history: list[object]) -> int | None:
    """Before the last turn, where "time is up" says more."""
    return next((turn for turn, state in enumerate(history[:-1]) if state in history[:turn]), None)


def _flipped(programs: Sequence[Program], turns: Sequence[Turn]) -> bool:
    for seat, program in enumerate(programs):
        coins = {place for place, node in enumerate(program.walk()) if node.card is Card.COIN}
        if any(coins.intersection(moves[seat].path) for moves in turns):
            return True
    return False


def _harm(me: Move, turn: int) -> tuple[Reason, Message]:
    if me.crash is Crash.WALL:
        return Reason.WALL, messages.HITS_WALL(turn=turn) if me.life else messages.OUT_AT_WALL(turn=turn)
    if me.crash is Crash.ROBOT:
        return Reason.ROBOT, messages.HITS_ROBOT(turn=turn) if me.life else messages.OUT_AT_ROBOT(turn=turn)
    return Reason.SHOT, messages.IS_HIT(turn=turn) if me.life else messages.OUT_BY_SHOT(turn=turn)
