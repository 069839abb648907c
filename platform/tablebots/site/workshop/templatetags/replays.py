"""The replay player and the deck's drawings, for the pages of any app."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from robots.engine import Game, play
from robots.engine.arena import FULL_LIFE, SIDE
from robots.missions import Mission
from tablebots.kit.portraits import face, look_for
from tablebots.kit.story import Seat, outcome, story, told_apart
from vision.deck import program_svg, token_svg

register = template.Library()

SQUARE = 100  # Units of the board's drawing.
_LINE_GAP = 1.2  # Between the life lines of two seats, so that equal lives don't hide each other.


@register.inclusion_tag("workshop/replay/assets.html")
def replay_assets() -> dict[str, Any]:
    """For the head of a page that has, or will load, a replay."""
    return {}


@register.inclusion_tag("workshop/replay/player.html")
def replay(
    seats: Iterable[Any],
    game: Game | None = None,
    *,
    seed: int | None = None,
    start: Iterable[object] | None = None,
    autoplay: bool = False,
    projector: bool = False,
    stop: int | None = None,
    mission: Mission | None = None,
    score: Sequence[tuple[str, int]] = (),
) -> dict[str, Any]:
    """A player for `game`, or for the game that `seed` and `start` give. A `mission`'s game has its flags and lives.

    A seat is an object or a dict with `name`, `program` and `shown`: whether the viewer may see its cards. It may
    have a `look`. In a match, `score` has each seat's player and the games that they have won so far.

    `stop` plays up to that turn, and waits. `projector` enlarges the board and hides the game's length. At the end,
    the player fires a bubbling `replay-ended` event.
    """
    given = [_seat(seat) for seat in seats]
    names = told_apart([seat.name for seat in given])
    seated = [
        replace(seat, name=name, look=seat.look or look_for(seat.name)) for seat, name in zip(given, names, strict=True)
    ]
    game = game or play([seat.program for seat in seated], start=start, seed=seed)
    lives = mission.lives if mission else [FULL_LIFE] * len(seated)
    ending = _("Mission done!") if game.winner == 0 else _("Not passed.")
    return {
        "story": story(seated, game, lives=lives, flags=mission.goal.visit if mission else ()),
        "turns": len(game.turns),
        "winner": game.winner,
        "outcome": ending if mission else outcome(seated, game),
        "seats": [
            {
                "number": number,
                "name": seat.name,
                "look": seat.look,
                "tree": mark_safe(program_svg(seat.program, translation)) if seat.shown else "",
                "player": score[number][0] if score else "",
                "wins": score[number][1] if score else None,
                "life_line": _life_line(game, number, lives[number]),
            }
            for number, seat in enumerate(seated)
        ],
        "any_shown": any(seat.shown for seat in seated),
        "hearts": range(FULL_LIFE),
        "autoplay": autoplay,
        "projector": projector,
        "stop": stop,
    }


@register.inclusion_tag("workshop/replay/board.html")
def board(seats: int, starts: Iterable[tuple[int, int]] = ()) -> dict[str, Any]:
    """The arena and its robots, for `board.js` to move. `starts` are squares to ring."""
    return {
        "seats": range(seats),
        "squares": [(x * SQUARE, y * SQUARE, (x + y) % 2) for y in range(SIDE) for x in range(SIDE)],
        "starts": [(x * SQUARE + SQUARE // 2, y * SQUARE + SQUARE // 2) for x, y in starts],
        "hearts": range(-34, 35, 17),
    }


@register.simple_tag
def token(seat: int, side: int = 32, name: str = "", look: str = "") -> SafeString:
    """A seat's robot, `side` units wide, as decoration beside its name. With no name or look, it is the paper one."""
    if name or look:
        drawn = {"seat": seat, "side": int(side), "face": mark_safe(face(look or look_for(name)))}
        return render_to_string("workshop/replay/token.html", drawn)
    drawing = token_svg(seat).partition(">")[2]
    return mark_safe(
        f'<svg class="token" viewBox="0 0 24 24" width="{int(side)}" height="{int(side)}" aria-hidden="true" '
        f'fill="none" stroke-linecap="round" stroke-linejoin="round">{drawing}'
    )


def _seat(given: Any) -> Seat:
    if isinstance(given, Mapping):
        return Seat(given["name"], given["program"], bool(given.get("shown")), given.get("look", ""))
    return Seat(given.name, given.program, bool(given.shown), getattr(given, "look", ""))


def _life_line(game: Game, seat: int, first: int) -> str:
    lives = [first, *(turn[seat].life for turn in game.turns)]
    return " ".join(f"{turn},{(FULL_LIFE - life) * 6 + 2 + seat * _LINE_GAP:g}" for turn, life in enumerate(lives))
