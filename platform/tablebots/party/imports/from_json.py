"""Reading `group.json`. It is not given to a serializer, which would take a quarter of a minute over a full group."""

import json
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from robots.party import Mode, Side, Speed
from robots.party.stack import THINGS
from tablebots.kit.refusals import Refusal
from tablebots.kit.rows import uuid_or_none
from tablebots.party.dates import check_date
from tablebots.party.imports.archive import (
    Archive,
    FiledGame,
    FiledPlayer,
    FiledRound,
    bad_file,
    boards_of,
    check_game,
    check_size,
    filed_name,
    seat_of,
    told_as,
)
from tablebots.party.models import Status
from tablebots.party.remarks import clean_note, clean_place
from tablebots.party.words import Colour, Picture

T = TypeVar("T")
MODES, SIDES, SPEEDS = ({member.value for member in kind} for kind in (Mode, Side, Speed))
LONGEST_TEXT = 2000  # Far more than any name or note.
SLOWEST_PACE = 10**6  # Seconds. Only to keep the sums finite.


def read(text: str) -> Archive:
    group = _parsed(text)
    if not isinstance(group, dict) or not {"players", "games"} <= group.keys() or "plays" in group:
        raise bad_file(_("That JSON file is not a group's export. Choose the one whose name ends in group.json."))
    listed, played = _get(group, "players", list), _get(group, "games", list)
    check_size(games=len(played), players=len(listed))
    players, team_names = [], {}
    for number, player in enumerate(listed, 1):
        with told_as(_("Player %(number)d in the file: %(reason)s"), number):
            players.append(_player(player))
    for number, team in enumerate(_get(group, "teams", list, []), 1):
        with told_as(_("Team %(number)d in the file: %(reason)s"), number):
            name = _get(team, "name", str, "")
            team_names[_get(team, "id", str)] = name and filed_name(name)
    games: dict[str, FiledGame] = {}
    for number, entry in enumerate(played, 1):
        with told_as(_("Game %(number)d in the file: %(reason)s"), number):
            game = _game(entry, team_names)
            if games.setdefault(game.origin, game) != game:
                raise bad_file(_("An earlier game has the same id."))
    return Archive(players, list(games.values()), [])


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        message = _("That JSON file is broken or cut short, at line %(line)d. Export it again.")
        raise bad_file(message % {"line": error.lineno}) from None
    except (ValueError, RecursionError):  # A number with thousands of digits, or as many brackets.
        return None


def _player(entry: Any) -> FiledPlayer:
    warm_up = _get(entry, "warm_up", dict, {})
    if not all(speed in SPEEDS and 0 < _get(warm_up, speed, float) < SLOWEST_PACE for speed in warm_up):
        raise _wrong("warm_up")
    return FiledPlayer(
        filed_name(_get(entry, "name", str)),
        _get(entry, "id", str, ""),
        _one_of(entry, "colour", Colour.values, ""),
        _one_of(entry, "picture", Picture.values, ""),
        _get(entry, "retired", bool, False),
        warm_up,
    )


def _game(entry: Any, team_names: dict[str, str]) -> FiledGame:
    if (origin := uuid_or_none(_get(entry, "origin", str, "") or _get(entry, "id", str))) is None:
        raise _wrong("id")
    mode, status = _one_of(entry, "mode", MODES), _one_of(entry, "status", Status.values)
    names = _get(entry, "players", list)
    if not names or len(names) > LONGEST_TEXT:
        raise _wrong("players")
    players = [filed_name(_get({"players": name}, "players", str)) for name in names]
    without_box = _get(entry, "without_box", bool, False)
    totals = []
    if _get(entry, "totals_only", bool, False):
        totals = [_get(entry, "chips", int)] if mode == Mode.TEAM else _scores(_get(entry, "scores", dict), players)
    rounds = [] if totals else _get(entry, "rounds", list)
    game = FiledGame(
        origin=str(origin),
        dates=[_date(_get(entry, "played_on", str))],
        mode=mode,
        players=players,
        normal_speed_only=_get(entry, "normal_speed_only", bool, False),
        fixed_robot=_get(entry, "fixed_robot", bool, False),
        without_box=without_box,
        abandoned=status == Status.ABANDONED,
        team=team_names.get(_get(entry, "team", str, ""), ""),
        place=clean_place(_get(entry, "place", str, "")),
        note=clean_note(_get(entry, "note", str, "")),
        totals=totals,
        rounds=[_round(played, mode, players, without_box) for played in rounds],
    )
    check_game(game, finished=status == Status.FINISHED)
    return game


def _scores(scores: dict[str, Any], players: list[str]) -> list[int]:
    by_seat = {seat_of(name, players): _get(scores, name, int) for name in scores}
    if len(by_seat) != len(players):
        raise _wrong("scores")
    return [by_seat[seat] for seat in range(len(players))]


def _round(entry: Any, mode: str, players: list[str], without_box: bool) -> FiledRound:
    guesses: list[tuple[int | None, int, str | None]]
    if mode == Mode.TEAM:
        guesses = [(None, _get(entry, "off", int), _one_of(entry, "side", SIDES, "") or None)]
    else:
        offs, sides = _get(entry, "guesses", dict), _get(entry, "sides", dict, {})
        guesses = [(seat_of(n, players), _get(offs, n, int), _one_of(sides, n, SIDES, "") or None) for n in offs]
    filed = FiledRound(_get(entry, "number", int), _one_of(entry, "speed", SPEEDS, "") or None, guesses)
    if not without_box:
        return filed
    return filed._replace(
        boards=boards_of(_get(entry, "board", int), _get(entry, "target", str)),
        seconds=_get(entry, "seconds", float, 0) or None,
        usual=_one_of(entry, "usual", THINGS, "") or None,
    )


def _date(text: str) -> str:
    with suppress(ValueError):
        check_date(day := date.fromisoformat(text))
        return day.isoformat()
    raise _wrong("played_on")


def _get(entry: Any, key: str, kind: type[T], default: T | None = None) -> T:
    """With no default, the key must be there."""
    if not isinstance(entry, dict):
        raise _wrong(key)
    if (value := entry.get(key)) is None and default is not None:
        return default
    if kind is int and type(value) is float and value.is_integer():
        value = int(value)
    fits = type(value) is kind or (kind is float and type(value) is int)
    if not fits or (isinstance(value, str) and len(value) > LONGEST_TEXT):
        raise _wrong(key)
    return value  # type: ignore[return-value]


def _one_of(entry: Any, key: str, choices: Collection[str], default: str | None = None) -> str:
    if (value := _get(entry, key, str, default)) != default and value not in choices:
        raise _wrong(key)
    return value


def _wrong(key: str) -> Refusal:
    return bad_file(_("“%(key)s” is missing, or is not as the site writes it.") % {"key": filed_name(key[:40] or "?")})
