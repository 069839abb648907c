"""A group's games and rounds, to take away."""

import json
from collections.abc import Iterator

from django.http import Http404, HttpResponse
from django.utils.translation import get_language

from robots.party import chips_for
from tablebots.kit.downloads import csv_download, download
from tablebots.kit.wording import say
from tablebots.party.bg_stats import play_file
from tablebots.party.csv_words import CsvWords
from tablebots.party.models import Game, Group
from tablebots.party.state import Json, game_json, player_json

Row = list[object]
FILES = ("games.csv", "rounds.csv", "group.json", "plays.bgsplay")
COMMON_COLUMNS = ("place", "note", "names")
LIVE_ONLY = ("screen_code", "phone_code", "phones", "changes")


def export_response(group: Group, file: str) -> HttpResponse:
    filename = f"{say(group.name)} {file}"
    if file == "group.json":
        text = json.dumps(group_json(group), ensure_ascii=False, indent=1)
        return download(text, filename=filename, content_type="application/json")
    if file == "plays.bgsplay":
        text = json.dumps(play_file(group, _games(group)), ensure_ascii=False)
        return download(text, filename=filename, content_type="application/octet-stream")  # Or phones add ".json".
    if file not in FILES:
        raise Http404
    rows = (_game_rows if file == "games.csv" else _round_rows)(_games(group))
    return csv_download(_worded(rows), filename=filename)


def _worded(rows: Iterator[Row]) -> Iterator[Row]:
    words, columns = CsvWords.of(get_language()), [str(heading) for heading in next(rows)]
    yield [words.headings[column] for column in columns]
    for row in rows:
        yield [words.written(column, cell) for column, cell in zip(columns, row, strict=True)]


def group_json(group: Group) -> Json:
    """Everything that the group has recorded, without the codes that let others in."""
    return {
        "id": str(group.pk),
        "name": group.name,
        "players": [{**player_json(p), "retired": p.retired, "warm_up": p.warm_up} for p in group.players.all()],
        "teams": [
            {"id": str(t.pk), "name": t.name, "listed": t.listed, "players": [p.name for p in t.players.all()]}
            for t in group.teams.prefetch_related("players")
        ],
        "games": [_game_json(game) for game in _games(group)],
    }


def _game_json(game: Game) -> Json:
    kept = {key: value for key, value in game_json(game).items() if key not in LIVE_ONLY}
    return kept | ({"origin": str(game.origin)} if game.origin else {})


def _common(game: Game) -> Row:
    """`names` lists the players as JSON, where one has a comma that would pass for the gap between two."""
    unclear = any("," in name for name in game.setup.players)
    return [game.place, game.note, json.dumps(game.setup.players, ensure_ascii=False) if unclear else ""]


def _games(group: Group) -> Iterator[Game]:
    return group.games.in_full().reverse().iterator(chunk_size=200)


def _game_rows(games: Iterator[Game]) -> Iterator[Row]:
    """A row for a team, and a row for each player in versus."""
    yield [
        *("game", "date", "mode", "variant", "boards", "status", "rounds", "team", "players", "chips", "result"),
        *COMMON_COLUMNS,
    ]
    for game in games:
        boards = "without the box" if game.without_box else "box"
        start = [game.first_id, game.played_on, game.mode, game.variant, boards, game.status, len(game.play.rounds)]
        if game.team:
            verdict = outcome.verdict if (outcome := game.outcome) else ""
            yield [*start, game.team.name, ", ".join(game.setup.players), game.totals[0], verdict, *_common(game)]
        else:
            for player, chips in zip(game.players, game.totals, strict=True):
                yield [*start, "", player.name, chips, "winner" if player in game.winners else "", *_common(game)]


def _round_rows(games: Iterator[Game]) -> Iterator[Row]:
    """A row for each guess. In versus, `robot chips` is what that guess earned the robot player."""
    yield [
        *("game", "date", "mode", "round", "robot", "speed", "seconds", "target"),
        *("guesser", "guess", "off", "side", "chips", "robot chips"),
        *("board", "variant", "status", "team", "players", *COMMON_COLUMNS),
    ]
    for game in games:
        names = game.setup.players
        end = [game.variant, game.status, game.team and game.team.name, ", ".join(names), *_common(game)]
        for number, played in game.play.rounds.items():
            deal = game.deal(number) if game.without_box else None
            start = [game.first_id, game.played_on, game.mode, number, names[game.setup.robot(number)], played.speed]
            start += [game.beeps.get(str(number)), deal and deal.task.target]
            for seat, guess in played.by_seat:
                guesser, robot_chips = (None, None) if seat is None else (names[seat], int(guess.off == 0))
                chips = chips_for(game.setup.mode, guess.off)
                own = [guesser, deal and deal.guessed(guess), guess.off, guess.side, chips, robot_chips]
                yield [*start, *own, deal and deal.shown.index, *end]
