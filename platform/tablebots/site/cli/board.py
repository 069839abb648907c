"""Draws a game as text: the board, and beside it what each robot did."""

import sys
from collections.abc import Iterable, Sequence
from string import ascii_uppercase

import typer

from robots.engine import Card, Crash, Game, Move
from robots.engine.arena import FULL_LIFE, HEADINGS, MAX_ROBOTS, SHOT_RANGE, SIDE, ahead, on_board

_COLOURS = ("bright_red", "bright_cyan", "bright_yellow", "bright_green", "bright_magenta", "bright_blue")
_CRASHES = {Crash.WALL: "crashes into the wall", Crash.ROBOT: "crashes into a robot"}


def plain_terminal() -> bool:
    """Whether it needs `ascii_only`."""
    return not (sys.stdout.encoding or "").lower().startswith("utf")


def frame(
    game: Game,
    turn: int,
    names: Sequence[str],
    *,
    ascii_only: bool = False,
    lives: Sequence[int] = (FULL_LIFE,) * MAX_ROBOTS,
    flags: Iterable[tuple[int, int]] = (),
) -> list[str]:
    """The lines that show the board after a turn. Turn 0 is the start. A mission has its own `lives` and `flags`."""
    arrows, (floor, beam, heart, lost, flag) = ("^>v<", ".*#-?") if ascii_only else ("↑→↓←", "·*♥♡⚑")
    moves = game.turns[turn - 1] if turn else [Move(None, *at, lives[seat]) for seat, at in enumerate(game.start)]
    reached = {game.start[0][:2], *((earlier[0].x, earlier[0].y) for earlier in game.turns[:turn])}
    cells = {square: f"{flag} " for square in flags if square not in reached} | {
        square: typer.style(f"{beam} ", _COLOURS[seat]) for seat, move in enumerate(moves) for square in _beam(move)
    }
    notes = []
    for seat, move in enumerate(moves):
        letter = ascii_uppercase[seat]
        if move.life or move.action:
            mark = arrows[HEADINGS.index(move.heading)] if move.life else "x"
            cells[move.x, move.y] = typer.style(letter + mark, _COLOURS[seat], bold=True)
        name = typer.style(f"{letter} {names[seat]:{max(map(len, names))}}", _COLOURS[seat])
        notes.append(f"{name}  {heart * move.life}{lost * (FULL_LIFE - move.life)}  {_story(move)}")
    rows = [" ".join(cells.get((x, y), f"{floor} ") for x in range(SIDE)) for y in range(SIDE)]
    rows += [" " * (3 * SIDE - 1)] * (len(notes) - len(rows))
    notes += [""] * (len(rows) - len(notes))
    title = f"Turn {turn}" if turn else "Start"
    return [title, *(f"  {row}   {note}".rstrip() for row, note in zip(rows, notes, strict=True))]


def verdict(game: Game, names: Sequence[str]) -> str:
    turns = len(game.turns)
    if game.winner is not None:
        return f"{names[game.winner]} wins on turn {turns}."
    if any(move.life for move in game.turns[-1]):
        return f"A draw: time is up after {turns} turns."
    return f"A draw: no robot is left after turn {turns}."


def _beam(move: Move) -> list[tuple[int, int]]:
    if move.action is not Card.ATTACK:
        return []
    length = move.shot.distance - 1 if move.shot else SHOT_RANGE
    return [square for far in range(length) if on_board(*(square := ahead(move.x, move.y, move.heading, far + 1)))]


def _story(move: Move) -> str:
    parts = [move.action.value] if move.action else []
    if move.crash:
        parts.append(_CRASHES[move.crash])
    if move.shot:
        parts.append(f"hits {ascii_uppercase[move.shot.target]} for {move.shot.damage}")
    elif move.action is Card.ATTACK:
        parts.append("misses")
    if not move.life:
        parts.append("out")
    return ", ".join(parts)
