"""What a file holds, whichever kind it was. It is all plain values, so a preview's form can carry it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from django.core import signing
from django.utils.translation import gettext as _

from robots import party as rules
from tablebots.kit.names import clean_name, name_key
from tablebots.kit.refusals import Refusal
from tablebots.party import quotas
from tablebots.party.paces import LONGEST_TRIP, SHORTEST_TRIP
from tablebots.party.services.guards import by_the_rules

PREVIEW_LIFE = timedelta(days=1)


class FiledRound(NamedTuple):
    number: int
    speed: str | None
    guesses: list[tuple[int | None, int, str | None]]  # Seat, off and side. A team's joint guess has no seat.
    boards: tuple[int, int] | None = None  # Without the box: the one that was held, and the one that was shown.
    seconds: float | None = None
    usual: str | None = None

    @property
    def played(self) -> rules.Round:
        guesses = {seat: rules.Guess(off, rules.Side(side) if side else None) for seat, off, side in self.guesses}
        by_seat = {seat: guess for seat, guess in guesses.items() if seat is not None}
        return rules.Round(guesses.get(None), by_seat, rules.Speed(self.speed) if self.speed else None)


class FiledGame(NamedTuple):
    origin: str  # Its id where it was first played.
    dates: list[str]  # Two if the file doesn't tell: with the day first, and with the month first.
    mode: str
    players: list[str]  # Empty if the file doesn't tell.
    normal_speed_only: bool
    fixed_robot: bool
    without_box: bool
    abandoned: bool
    team: str
    place: str
    note: str
    totals: list[int]  # Only for a finished game whose rounds aren't known.
    rounds: list[FiledRound]
    can_stand_alone: bool = True  # If not, it can only give its rounds to a game that `games.csv` has brought.


class FiledPlayer(NamedTuple):
    name: str
    id: str = ""
    colour: str = ""
    picture: str = ""
    retired: bool = False
    warm_up: dict[str, float] | None = None


class Archive(NamedTuple):
    players: list[FiledPlayer]  # Only JSON lists them apart from the games.
    games: list[FiledGame]
    notes: list[str]


def bad_file(message: str) -> Refusal:
    return Refusal(message, code="bad-file", field="file")


@contextmanager
def told_as(message: str, number: int) -> Iterator[None]:
    """Say where in the file a refusal arose. The message has a `number` and a `reason`."""
    try:
        with by_the_rules():
            yield
    except Refusal as refusal:
        raise bad_file(message % {"number": number, "reason": refusal.message}) from None


def check_size(*, games: int = 0, players: int = 0) -> None:
    if games > quotas.GAMES.limit or players > quotas.PLAYERS.limit:
        message = _("That file holds too much. A group has room for %(games)d games and %(players)d players.")
        raise bad_file(message % {"games": quotas.GAMES.limit, "players": quotas.PLAYERS.limit})


def filed_name(text: str) -> str:
    if "\ufffd" in text:
        raise bad_file(_("A letter of a name got lost. Save the file as CSV UTF-8, or export it again."))
    return clean_name(text)


def seat_of(name: str, players: list[str]) -> int:
    if name in players:
        return players.index(name)
    keys = [name_key(player) for player in players]
    if (key := name_key(filed_name(name))) not in keys:
        raise bad_file(_("%(name)s isn't playing in this game.") % {"name": filed_name(name)})
    return keys.index(key)


@lru_cache(maxsize=1000)
def boards_of(shown: int, target: str) -> tuple[int, int]:
    """Each object is the target on one back only, so it tells which board was held."""
    boards = rules.boards()
    if not 0 <= shown < len(boards) or target not in boards[shown].track.things:
        raise bad_file(_("The board and the target of a round don't belong together."))
    return next(board.index for board in boards if board.back[boards[shown].number].target == target), shown


def check_game(game: FiledGame, *, finished: bool) -> None:
    """It raises a refusal or a rule's error. The players of a game that names none are checked against its rounds."""
    players = tuple(game.players or "AB")
    setup = rules.Setup(rules.Mode(game.mode), players, game.normal_speed_only, game.fixed_robot)
    if len({filed.number for filed in game.rounds}) < len(game.rounds):
        raise bad_file(_("A round is there twice."))
    for filed in game.rounds:
        if len({seat for seat, _off, _side in filed.guesses}) < len(filed.guesses):
            raise bad_file(_("Round %(number)d has a guess twice.") % {"number": filed.number})
        setup.check_round(filed.number, filed.played)
        if filed.seconds is not None and not SHORTEST_TRIP <= filed.seconds <= LONGEST_TRIP:
            raise bad_file(_("The time of round %(number)d can't be right.") % {"number": filed.number})
    if game.totals:
        rules.outcome_of(setup, game.totals)
    elif finished and len(game.rounds) < setup.rounds:
        raise bad_file(_("This game is finished, but some of its rounds are missing."))


def packed(archive: Archive, *, salt: str) -> str:
    """Signed, so that what comes back needs no second check."""
    return signing.dumps(archive, salt=f"party-import {salt}", compress=True)


def unpacked(text: str, *, salt: str) -> Archive:
    try:
        players, games, notes = signing.loads(text, salt=f"party-import {salt}", max_age=PREVIEW_LIFE)
    except signing.BadSignature:
        raise bad_file(_("That preview is too old. Choose the file again.")) from None
    bare = (FiledGame(*game) for game in games)
    whole = [game._replace(rounds=[FiledRound(*filed) for filed in game.rounds]) for game in bare]
    return Archive([FiledPlayer(*player) for player in players], whole, notes)
