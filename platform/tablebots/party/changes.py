"""When each part of each round last changed, so that no phone overwrites what it has not seen.

A round's parts are its guesses, its speed, and its start, which an undo or a replay renews. The server only refuses;
`merge.js` reads these stamps to tell what can be merged from a real clash.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from robots.party import Round
from tablebots.kit.refusals import Refusal
from tablebots.party.models import Game

START, SPEED, TEAM = "start", "speed", "team"  # A versus guess goes by its seat.


@dataclass(frozen=True)
class Sender:
    """What a change says of itself: the revision that it rests on, and a mark by which its phone will know it."""

    seen: int | None = None
    by: str = ""


ANYONE = Sender()


def require_unchanged(game: Game, number: int, sender: Sender, *, only: str | None = None) -> None:
    if sender.seen is None:
        return
    for part, last in game.changes.get(str(number), {}).items():
        if only in (None, part) and last["revision"] > sender.seen:
            message = _("Round %(number)d was changed on another phone.") % {"number": number}
            raise Refusal(message, code="round-changed", status=409)


def stamp(game: Game, number: int, parts: Iterable[str], sender: Sender) -> None:
    """Mark these parts with the revision that the caller is about to save."""
    for part in parts:
        game.changes.setdefault(str(number), {})[part] = {"revision": game.revision + 1, "by": sender.by}


def stamp_start(game: Game, number: int, sender: Sender) -> None:
    game.changes.pop(str(number), None)
    stamp(game, number, [START], sender)


def differences(before: Round, after: Round) -> list[str]:
    old = dict(before.by_seat)
    parts = [TEAM if seat is None else str(seat) for seat, guess in after.by_seat if old.get(seat) != guess]
    return parts if before.speed == after.speed else [*parts, SPEED]
