"""A group's games and rounds, to take away."""

import json
from collections.abc import Iterator

from django.http import Http404, HttpResponse

from robots.party import chips_for
from tablebots.kit.downloads import csv_download, download
from tablebots.party.models import Game, Group
from tablebots.party.state import Json, game_json, player_json

Row = list[object]
FILES = ("games.csv", "rounds.csv", "group.json")
LIVE_ONLY = ("screen_code", "phone_code", "phones", "changes")


def export_response(group: Group, file: str) -> HttpResponse:
    filename = f"{group.name} {file}"
    if file == "group.json":
        text = json.dumps(group_json(group), ensure_ascii=False, indent=1)
        return download(text, filename=filename, content_type="application/json")
    if file not in FILES:
        raise Http404
    return csv_download((_game_rows if file == "games.csv" else _round_rows)(_games(group)), filename=filename)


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
        "games": [{k: v for k, v in game_json(game).items() if k not in LIVE_ONLY} for game in _games(group)],
    }


def _games(group: Group) -> Iterator[Game]:
    return group.games.in_full().reverse().iterator(chunk_size=200)


def _game_rows(games: Iterator[Game]) -> Iterator[Row]:
    """A row for a team, and a row for each player in versus."""
    yield ["game", "date", "mode", "variant", "boards", "status", "rounds", "team", "players", "chips", "result"]
    for game in games:
        boards = "without the box" if game.without_box else "box"
        start = [game.pk, game.played_on, game.mode, game.variant, boards, game.status, len(game.play.rounds)]
        if game.team:
            verdict = outcome.verdict if (outcome := game.outcome) else ""
            yield [*start, game.team.name, ", ".join(game.setup.players), game.totals[0], verdict]
        else:
            for player, chips in zip(game.players, game.totals, strict=True):
                yield [*start, "", player.name, chips, "winner" if player in game.winners else ""]


def _round_rows(games: Iterator[Game]) -> Iterator[Row]:
    """A row for each guess. In versus, `robot chips` is what that guess earned the robot player."""
    yield [
        *("game", "date", "mode", "round", "robot", "speed", "seconds", "target"),
        *("guesser", "guess", "off", "side", "chips", "robot chips"),
    ]
    for game in games:
        names = game.setup.players
        for number, played in game.play.rounds.items():
            deal = game.deal(number) if game.without_box else None
            start = [game.pk, game.played_on, game.mode, number, names[game.setup.robot(number)], played.speed]
            start += [game.beeps.get(str(number)), deal and deal.task.target]
            for seat, guess in played.by_seat:
                guesser, robot_chips = (None, None) if seat is None else (names[seat], int(guess.off == 0))
                chips = chips_for(game.setup.mode, guess.off)
                yield [*start, guesser, deal and deal.guessed(guess), guess.off, guess.side, chips, robot_chips]
