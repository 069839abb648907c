"""Reading `games.csv` and `rounds.csv`. In release 0.1.0 the latter said only what happened in each round."""

import json
from collections import defaultdict
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from datetime import date
from uuid import NAMESPACE_OID, UUID, uuid5

from django.utils.translation import gettext as _

from robots.party import Mode, Setup, Side, Speed
from robots.party.rules import PLAYERS, TEAM_ROUNDS, VERSUS_TURNS_EACH
from tablebots.kit.names import name_key
from tablebots.kit.rows import uuid_or_none
from tablebots.party.dates import check_date
from tablebots.party.imports.archive import (
    Archive,
    FiledGame,
    FiledRound,
    bad_file,
    boards_of,
    check_game,
    check_size,
    filed_name,
    seat_of,
    told_as,
)
from tablebots.party.imports.sheet import Row, sheet_of
from tablebots.party.models import Status
from tablebots.party.remarks import clean_note, clean_place
from tablebots.party.words import VARIANTS

GAME_COLUMNS = ("game", "date", "mode", "variant", "status", "players", "chips")
ROUND_COLUMNS = ("game", "date", "mode", "round", "robot", "speed", "guesser", "off", "side")
OTHER_COLUMNS = ("boards", "rounds", "team", "place", "note", "names", "seconds", "target", "board")
MODES, SIDES, SPEEDS = ([member.value for member in kind] for kind in (Mode, Side, Speed))
OPTIONS = {variant.value: options for options, variant in VARIANTS.items()}
MOST_GUESSERS = PLAYERS[Mode.VERSUS][-1] - 1
MOST_ROWS = MOST_GUESSERS * (MOST_GUESSERS + 1) * VERSUS_TURNS_EACH  # Of one game.


def read(text: str) -> Archive:
    columns, words, rows = sheet_of(text, known={*GAME_COLUMNS, *ROUND_COLUMNS, *OTHER_COLUMNS})
    has_rounds = bool({"round", "robot", "off"} & columns.keys())
    missing = [column for column in (ROUND_COLUMNS if has_rounds else GAME_COLUMNS) if column not in columns]
    if len(missing) > len(GAME_COLUMNS) // 2:
        raise bad_file(_("That file has none of the site's headings. Choose games.csv, rounds.csv or group.json."))
    if missing:
        raise bad_file(_("The column “%(column)s” is missing.") % {"column": words.headings[missing[0]]})
    by_game = _by_game(rows)
    dates = _dates([own[0] for own in by_game])
    whole_names = {cell for own in by_game for row in own for cell in _single_names(row) if "," in cell}
    games = []
    for own, days in zip(by_game, dates, strict=True):
        with _at(own[0]):
            game = _heading(own[0], days)
        games.append((_with_rounds if has_rounds else _with_totals)(game, own, whole_names))
    notes = []
    if any(row.text("seconds") and not row.text("board") for own in by_game for row in own):
        notes.append(_("This file doesn't say which boards you used, so its times are left out. group.json has them."))
    return Archive([], games, notes)


def _at(row: Row) -> AbstractContextManager[None]:
    return told_as(_("Line %(number)d: %(reason)s"), row.line)


def _by_game(rows: Iterable[Row]) -> list[list[Row]]:
    games: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        with _at(row):
            if not (key := row.text("game").casefold()):
                message = _("The column “%(column)s” is empty. Give each new game a number of its own.")
                raise bad_file(message % {"column": row.words.headings["game"]})
            if len(own := games[key]) == MOST_ROWS:
                raise bad_file(_("This game has too many rows."))
            own.append(row)
            if any(row.text(column).casefold() != own[0].text(column).casefold() for column in ("date", "mode")):
                message = _("Line %(number)d has the same game, but another date or mode.")
                raise bad_file(message % {"number": own[0].line})
        check_size(games=len(games))
    return list(games.values())


def _dates(rows: list[Row]) -> list[list[date]]:
    """A spreadsheet writes all its dates one way, so one 25/12/2024 settles what 01/02/2024 means."""
    readings, orders = [], [0, 1]
    for row in rows:
        with _at(row):
            readings.append(row.dates("date"))
            if not (orders := [order for order in orders if readings[-1][order]]):
                raise bad_file(_("Some dates have the day first, and some the month. Write them like 2024-05-31."))
    return [list(dict.fromkeys(day for order in orders if (day := both[order]))) for both in readings]


def _heading(row: Row, days: list[date]) -> FiledGame:
    """What each of a game's rows says about all of it."""
    check_date(min(days))
    mode = row.word("mode", MODES, needed=True)
    normal_speed_only, fixed_robot = OPTIONS.get(row.word("variant", OPTIONS), (False, False))
    return FiledGame(
        origin=str(uuid_or_none(row.text("game")) or _made_up_id(row.text("game"), mode, days[0])),
        dates=[day.isoformat() for day in days],
        mode=mode,
        players=[],
        normal_speed_only=normal_speed_only,
        fixed_robot=fixed_robot,
        without_box=row.word("boards", ("box", "without the box")) == "without the box",
        abandoned=row.word("status", Status.values) == Status.ABANDONED,
        team=row.text("team") and filed_name(row.text("team")),
        place=clean_place(row.text("place")),
        note=clean_note(row.text("note")),
        totals=[],
        rounds=[],
    )


def _made_up_id(label: str, mode: str, day: date) -> UUID:
    """For a row that a person has added. Another sheet may use its label too, but hardly on the same day."""
    return uuid5(NAMESPACE_OID, f"{label.casefold()} {mode} {day.year} {sorted((day.day, day.month))}")


def _single_names(row: Row) -> list[str]:
    with _at(row):
        if "robot" in row.columns:
            return [row.text("robot"), row.text("guesser")]
        return [row.text("players")] if row.text("mode").casefold() == Mode.VERSUS else []


def _names(row: Row, whole_names: set[str]) -> list[str]:
    """Commas part the players. Where a name has one, `names` lists them, or else it may stand alone in another row."""
    if row.text("names"):
        with suppress(ValueError, RecursionError):
            if isinstance(names := json.loads(row.text("names")), list) and all(isinstance(n, str) for n in names):
                return [filed_name(name) for name in names]
        raise row.wrong("names")
    parts, names = row.text("players").split(","), []
    while parts:
        length = next((n for n in range(min(len(parts), 4), 1, -1) if ",".join(parts[:n]).strip() in whole_names), 1)
        names.append(filed_name(",".join(parts[:length])))
        del parts[:length]
    return names


def _with_totals(game: FiledGame, rows: list[Row], whole_names: set[str]) -> FiledGame:
    """An unfinished game comes with no chips, until `rounds.csv` brings its rounds."""
    players: list[str] = []
    totals = []
    for row in rows:
        with _at(row):
            if game.mode == Mode.TEAM and players:
                raise bad_file(_("Line %(number)d has this game already.") % {"number": rows[0].line})
            players += _names(row, whole_names) if game.mode == Mode.TEAM else [filed_name(row.text("players"))]
            totals.append(row.count("chips"))
    with _at(rows[0]):
        finished = rows[0].word("status", Status.values) in ("", Status.FINISHED)
        game = game._replace(players=players, totals=totals if finished else [])
        check_game(game, finished=finished)
        if game.mode == Mode.VERSUS and (rows[0].number("rounds") or 0) > VERSUS_TURNS_EACH * len(players):
            raise bad_file(_("A player's row of this game is missing."))
    return game


def _with_rounds(game: FiledGame, rows: list[Row], whole_names: set[str]) -> FiledGame:
    by_round: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        with _at(row):
            by_round[row.count("round")].append(row)
    by_round = dict(sorted(by_round.items()))
    with _at(rows[0]):
        if rows[0].text("players"):
            game = game._replace(players=_names(rows[0], whole_names))
        else:
            game = _worked_out(game, by_round)
        setup = game.players and Setup(Mode(game.mode), tuple(game.players), False, game.fixed_robot)
    rounds = []
    for number, own in by_round.items():
        with _at(own[0]):
            if setup and seat_of(own[0].text("robot"), game.players) != setup.robot(number):
                raise bad_file(
                    _("It is %(name)s's turn to be the robot.") % {"name": game.players[setup.robot(number)]}
                )
        rounds.append(_round(number, own, game))
    without_box = all(filed.boards for filed in rounds)
    if not without_box:
        rounds = [filed._replace(boards=None, seconds=None) for filed in rounds]
    game = game._replace(rounds=rounds, without_box=without_box)
    with _at(rows[0]):
        check_game(game, finished=rows[0].word("status", Status.values) == Status.FINISHED)
    return game


def _round(number: int, rows: list[Row], game: FiledGame) -> FiledRound:
    guesses = []
    for row in rows:
        with _at(row):
            seat = seat_of(row.text("guesser"), game.players) if game.mode == Mode.VERSUS else None
            guesses.append((seat, row.count("off"), row.word("side", SIDES) or None))
    with _at(row := rows[0]):
        boards = boards_of(row.count("board"), row.text("target").casefold()) if row.text("board") else None
        return FiledRound(number, row.word("speed", SPEEDS) or None, guesses, boards, row.number("seconds"))


def _worked_out(game: FiledGame, by_round: dict[int, list[Row]]) -> FiledGame:
    """The players and options of a game whose rows don't give them. A finished game's rounds mostly show both."""
    robots = {number: filed_name(rows[0].text("robot")) for number, rows in by_round.items()}
    players = list({name_key(name): name for name in robots.values()}.values())
    if game.mode == Mode.VERSUS:
        number, rows = next(iter(by_round.items()))
        is_whole = len(by_round) == VERSUS_TURNS_EACH * (len(rows) + 1)
        if not is_whole:
            players = [filed_name(row.text("guesser")) for row in rows]
            players.insert((number - 1) % (len(rows) + 1), robots[number])
    else:
        is_whole = len(by_round) == TEAM_ROUNDS and 1 < len(players) < TEAM_ROUNDS
        players = players if is_whole else []
    all_normal = all(rows[0].text("speed").casefold() == Speed.NORMAL for rows in by_round.values())
    return game._replace(players=players, normal_speed_only=all_normal, can_stand_alone=is_whole)
