"""One game, played as the rulebook tells it. The array code is tested against this."""

import operator
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from robots.engine import arena, luck
from robots.engine.arena import FULL_LIFE, SHOT_RANGE, STEP_TURNS, TURN_LIMIT, Placement, Senses
from robots.engine.cards import Card
from robots.engine.program import Program


class Crash(StrEnum):
    WALL = "wall"
    ROBOT = "robot"


@dataclass(frozen=True)
class Shot:
    """An attack that did harm: the seat that was hit, how far away, and the life that it cost."""

    target: int
    distance: int
    damage: int


@dataclass(frozen=True)
class Decision:
    action: Card
    path: tuple[int, ...]
    stored: frozenset[int]


@dataclass(frozen=True)
class Move:
    """What one robot did in one turn, and how the turn left it. `action` is None once the robot is out."""

    action: Card | None
    x: int
    y: int
    heading: str
    life: int
    path: tuple[int, ...] = ()
    """The places of the cards that it walked, from the top card to the action."""
    stored: tuple[int, ...] = ()
    crash: Crash | None = None
    shot: Shot | None = None

    def to_json(self, *, events: bool = False, path: bool = False) -> dict[str, Any]:
        data: dict[str, Any] = {
            "action": self.action and self.action.value,
            "x": self.x,
            "y": self.y,
            "heading": self.heading,
            "life": self.life,
        }
        if events:
            data |= {"crash": self.crash and self.crash.value, "shot": self.shot and asdict(self.shot)}
        if path:
            data |= {"path": list(self.path), "stored": list(self.stored)}
        return data


@dataclass(frozen=True)
class Game:
    seed: int
    start: tuple[Placement, ...]
    turns: tuple[tuple[Move, ...], ...]
    """By turn, then by seat."""
    winner: int | None
    """A seat, or None for a draw."""

    def to_json(self, *, events: bool = False, paths_for: Iterable[int] = ()) -> dict[str, Any]:
        """`events` adds crashes and shots. Paths give cards away, so only the seats in `paths_for` get them."""
        shown = set(paths_for)
        return {
            "seed": self.seed,
            "start": [at._asdict() for at in self.start],
            "turns": [
                [move.to_json(events=events, path=seat in shown) for seat, move in enumerate(turn)]
                for turn in self.turns
            ],
            "winner": self.winner,
        }


def play(programs: Sequence[Program], start: Iterable[object] | None = None, seed: int | None = None) -> Game:
    """Plays 2 to 6 programs. The seed fixes the coins, and the start unless one is given; None picks a fresh one."""
    arena.check_count(len(programs))
    seed = secrets.randbelow(10**9) if seed is None else operator.index(seed)
    placements = luck.random_start(len(programs), seed) if start is None else arena.read_start(start, len(programs))
    moves = tuple(Move(None, *at, FULL_LIFE) for at in placements)
    turns: list[tuple[Move, ...]] = []
    while len(standing := [seat for seat, move in enumerate(moves) if move.life]) > 1 and len(turns) < TURN_LIMIT:
        moves = play_turn(programs, moves, [luck.draw(seed, len(turns) + 1, seat) for seat in range(len(moves))])
        turns.append(moves)
    return Game(seed, placements, tuple(turns), standing[0] if len(standing) == 1 else None)


def decide(program: Program, senses: Senses, remembered: Iterable[int], coins: int) -> Decision:
    """Walks from the top card to an action. `coins` is a draw from `luck`."""
    node, path, stored, next_coin = program, [0], set[int](), 1 << 63
    while node.children:
        match node.card:
            case Card.SET:
                stored.update(node.numbers)
                first_child = True
            case Card.COIN:
                first_child = not coins & next_coin
                next_coin >>= 1
            case Card.IF:
                first_child = not stored.union(remembered).isdisjoint(node.numbers)
            case _:
                first_child = holds(node.card, node.numbers, senses)
        path.append(path[-1] + 1 + (0 if first_child else node.children[0].size))
        node = node.children[0 if first_child else 1]
    return Decision(node.card, tuple(path), frozenset(stored))


def holds(card: Card, numbers: tuple[int, ...], senses: Senses) -> bool:
    """The answer of a condition that asks the senses."""
    if card is Card.THREATENED:
        return senses.threatened
    if card is Card.FACE_TO_FACE:
        return senses.face_to_face
    return (senses.life if card is Card.LIFE else senses.enemy if card is Card.ENEMY else senses.edge) in numbers


def play_turn(programs: Sequence[Program], before: tuple[Move, ...], coins: Sequence[int]) -> tuple[Move, ...]:
    """One turn of any number of robots. `coins` holds a draw from `luck` for each seat."""
    board = {seat: Placement(move.x, move.y, move.heading) for seat, move in enumerate(before) if move.life}
    lives = [move.life for move in before]
    decisions = {
        seat: decide(programs[seat], senses, before[seat].stored, coins[seat])
        for seat, senses in arena.sense(board, lives).items()
    }
    actions = {seat: decision.action for seat, decision in decisions.items()}
    crashes = _move(board, lives, actions)
    shots = _attack(board, lives, actions)
    return tuple(
        Move(
            actions[seat],
            *board[seat],
            max(lives[seat], 0),
            decisions[seat].path,
            tuple(sorted(decisions[seat].stored)),
            crashes.get(seat),
            shots.get(seat),
        )
        if seat in board
        else Move(None, move.x, move.y, move.heading, 0)
        for seat, move in enumerate(before)
    )


def _move(board: dict[int, Placement], lives: list[int], actions: dict[int, Card]) -> dict[int, Crash]:
    """Carries out the steps, turns and rests, changing `board` and `lives`."""
    taken = {(at.x, at.y) for at in board.values()}
    aims = {
        seat: arena.ahead(at.x, at.y, arena.turned(at.heading, STEP_TURNS[actions[seat].code]))
        for seat, at in board.items()
        if actions[seat].code < len(STEP_TURNS)
    }
    wanted = Counter(aims.values())
    crashes = {}
    for seat, aim in aims.items():
        if not arena.on_board(*aim) or aim in taken or wanted[aim] > 1:
            crashes[seat] = Crash.ROBOT if arena.on_board(*aim) else Crash.WALL
            lives[seat] -= 1
        else:
            board[seat] = Placement(*aim, board[seat].heading)
    for seat, action in actions.items():
        if action in (Card.TURN_RIGHT, Card.TURN_LEFT):
            x, y, heading = board[seat]
            board[seat] = Placement(x, y, arena.turned(heading, 1 if action is Card.TURN_RIGHT else -1))
        elif action is Card.REST:
            lives[seat] = min(lives[seat] + 1, FULL_LIFE)
    return crashes


def _attack(board: dict[int, Placement], lives: list[int], actions: dict[int, Card]) -> dict[int, Shot]:
    """Lands the attacks, changing `lives`."""
    shots = {}
    for seat, action in actions.items():
        if action is Card.ATTACK:
            target, distance = arena.sight(seat, board)
            if target is not None and distance <= SHOT_RANGE:
                shots[seat] = Shot(target, distance, SHOT_RANGE + 1 - distance)
                lives[target] -= shots[seat].damage
    return shots
