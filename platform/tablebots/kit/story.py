"""A game put into words and numbers for the replay player, which only draws what it is given."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from robots.engine import Card, Crash, Game, Move, Program
from robots.engine.arena import FULL_LIFE, SHOT_RANGE, STEP_TURNS, ahead, on_board, turned
from tablebots.kit.portraits import face, look_for
from tablebots.kit.wording import say
from vision.deck.words import card_title


@dataclass(frozen=True)
class Seat:
    name: str
    program: Program
    shown: bool = False
    """Whether the viewer may see this program's cards."""
    look: str = ""
    """Without one, its name gives its face."""


def told_apart(names: Sequence[str]) -> list[str]:
    """The names of a game's seats, with a number after each that is there twice."""
    counts, seen = Counter(names), Counter[str]()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if counts[name] == 1 else f"{say(name)} ({seen[name]})")
    if len(set(distinct)) == len(names):
        return distinct
    return [f"{say(name)} ({seat})" for seat, name in enumerate(names, 1)]


def story(
    seats: Sequence[Seat], game: Game, *, lives: Sequence[int] = (), flags: Sequence[tuple[int, int]] = ()
) -> dict[str, Any]:
    """All that the browser gets. A seat that is not shown gives away only what a spectator could see.

    A mission's robots may start with other `lives`, and its `flags` are for the first seat to reach.
    """
    before = [Move(None, *at, life) for at, life in zip(game.start, lives or [FULL_LIFE] * len(seats), strict=True)]
    frames = [
        [
            # Translators: Of all the robots, before a game's first turn.
            move.to_json() | {"says": _("Ready!"), "stands": stands(seat.name, move)}
            for seat, move in zip(seats, before, strict=True)
        ]
    ]
    for turn in game.turns:
        frames.append([_frame(seats, seat, before[seat], turn) for seat in range(len(seats))])
        before = list(turn)
    trail = [(game.start[0].x, game.start[0].y), *((turn[0].x, turn[0].y) for turn in game.turns)]
    return {
        "frames": frames,
        "faces": [face(seat.look or look_for(seat.name)) for seat in seats],
        "winner": game.winner,
        "flags": [_flag(*square, trail) for square in flags],
    }


def outcome(seats: Sequence[Seat], game: Game) -> str:
    turns = len(game.turns)
    if game.winner is not None:
        text = ngettext("%(name)s wins in %(turns)d turn!", "%(name)s wins in %(turns)d turns!", turns)
        return text % {"name": say(seats[game.winner].name), "turns": turns}
    if any(move.life for move in game.turns[-1]):
        return _("A draw: time is up.")
    return _("A draw: nobody is left.")


def _frame(seats: Sequence[Seat], seat: int, before: Move, turn: Sequence[Move]) -> dict[str, Any]:
    move = turn[seat]
    frame = move.to_json(events=True, path=seats[seat].shown)
    frame["hurt"] = sum(other.shot.damage for other in turn if other.shot and other.shot.target == seat)
    frame["healed"] = move.action is Card.REST and before.life < FULL_LIFE
    frame["aim"] = _aim(move)
    words = [_deed(seats, move, frame["healed"])]
    if frame["hurt"]:
        words.append(ngettext("Is shot: −%d life.", "Is shot: −%d life.", frame["hurt"]) % frame["hurt"])
    if move.action and not move.life:
        # Translators: The robot has just lost its last life.
        words.append(_("Out!"))
    frame["says"] = " ".join(words)
    frame["stands"] = stands(seats[seat].name, move)
    if seats[seat].shown:
        frame["why"] = _reasons(seats[seat].program, move.path)
    return frame


def stands(name: str, move: Move) -> str:
    """For someone who can't see the board. Columns count from the left, and rows from the top."""
    wording = {
        "N": ngettext(
            "%(name)s is in column %(x)d, row %(y)d, facing up, with %(life)d life.",
            "%(name)s is in column %(x)d, row %(y)d, facing up, with %(life)d life.",
            move.life,
        ),
        "E": ngettext(
            "%(name)s is in column %(x)d, row %(y)d, facing right, with %(life)d life.",
            "%(name)s is in column %(x)d, row %(y)d, facing right, with %(life)d life.",
            move.life,
        ),
        "S": ngettext(
            "%(name)s is in column %(x)d, row %(y)d, facing down, with %(life)d life.",
            "%(name)s is in column %(x)d, row %(y)d, facing down, with %(life)d life.",
            move.life,
        ),
        "W": ngettext(
            "%(name)s is in column %(x)d, row %(y)d, facing left, with %(life)d life.",
            "%(name)s is in column %(x)d, row %(y)d, facing left, with %(life)d life.",
            move.life,
        ),
    }[move.heading]
    facts = {"name": say(name), "x": move.x + 1, "y": move.y + 1, "life": move.life}
    return (wording if move.life else _("%(name)s is out.")) % facts


def flag_stands(x: int, y: int) -> str:
    return _("A flag is in column %(x)d, row %(y)d.") % {"x": x + 1, "y": y + 1}


def _flag(x: int, y: int, trail: list[tuple[int, int]]) -> dict[str, Any]:
    return {"x": x, "y": y, "reached": trail.index((x, y)) if (x, y) in trail else None, "stands": flag_stands(x, y)}


def _aim(move: Move) -> tuple[int, int] | None:
    """The square that a crash bumped against, or where a shot ended."""
    if move.action and move.crash:
        return ahead(move.x, move.y, turned(move.heading, STEP_TURNS[move.action.code]))
    if move.action is not Card.ATTACK:
        return None
    square = move.x, move.y
    for _step in range(move.shot.distance if move.shot else SHOT_RANGE):
        if on_board(*square):
            square = ahead(*square, move.heading)
    return square


def _deed(seats: Sequence[Seat], move: Move, healed: bool) -> str:
    if move.action is None:
        # Translators: The robot has no life left.
        return _("Out.")
    if move.crash:
        return _("Crashes into the wall: −1 life.") if move.crash is Crash.WALL else _("Bumps into a robot: −1 life.")
    if move.shot:
        # Translators: In a replay: this robot's shot hits that one.
        return _("Hits %(name)s!") % {"name": say(seats[move.shot.target].name)}
    return {
        Card.FORWARD: _("Steps forward."),
        Card.STEP_RIGHT: _("Steps right."),
        Card.STEP_LEFT: _("Steps left."),
        Card.STEP_BACK: _("Steps back."),
        Card.TURN_RIGHT: _("Turns right."),
        Card.TURN_LEFT: _("Turns left."),
        # Translators: What a robot does in this turn.
        Card.REST: _("Rests: +1 life.") if healed else _("Rests."),
        Card.ATTACK: _("Shoots, and misses."),
    }[move.action]


def _reasons(program: Program, path: tuple[int, ...]) -> list[tuple[str, str]]:
    """Each card on the way to the action, as (the branch taken, words)."""
    reasons = []
    for place, following in pairwise(path):
        node = program.at(place)
        branch = node.card.branches[following != place + 1]
        label = card_title(node.card, node.numbers, translation)
        # Translators: %s is a question card, such as "Edge 1".
        reasons.append((branch, {"yes": _("%s? Yes"), "no": _("%s? No"), "then": "%s"}[branch] % label))
    return reasons
