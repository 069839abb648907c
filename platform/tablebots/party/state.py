"""A game as JSON: what the API answers, the pad draws, and the export keeps. It holds no secret."""

from typing import Any

from robots.party import Board, Mode, Round
from tablebots.party.models import Game, Player

Json = dict[str, Any]


def player_json(player: Player) -> Json:
    return {"id": str(player.pk), "name": player.name, "colour": player.colour, "picture": player.picture}


def game_json(game: Game) -> Json:
    return {
        "id": str(game.pk),
        "group": str(game.group_id),
        "team": game.team_id and str(game.team_id),
        "played_on": game.played_on.isoformat(),
        "place": game.place,
        "note": game.note,
        "totals_only": bool(game.typed_totals),
        "screen_code": game.screen_code if game.without_box else None,
        "phone_code": game.phone_code,
        **table_json(game),
    }


def screen_json(game: Game) -> Json:
    rematch = game.rematches.order_by("created_at").last()
    return {**table_json(game), "rematch": rematch and rematch.screen_code}


def phone_json(game: Game, phone: str) -> Json:
    """For a player's own phone. Of the guesses that are in, it holds only their own."""
    seat, rematch = game.seat_on(phone), game.rematches.order_by("created_at").last()
    pick = seat and game.secret_picks.get(str(game.next_round), {}).get(str(seat.position))
    me = seat and str(seat.player_id)
    return {**table_json(game), "me": me, "pick": pick, "rematch": rematch and rematch.phone_code}


def table_json(game: Game) -> Json:
    """What everyone round the table may see."""
    names, number, outcome = game.setup.players, game.next_round, game.outcome
    if game.mode == Mode.TEAM:
        result: Json = {"chips": game.totals[0], "verdict": outcome and outcome.verdict}
    else:
        result = {"scores": dict(zip(names, game.totals, strict=True)), "winners": [p.name for p in game.winners]}
    return {
        "mode": game.mode,
        "normal_speed_only": game.normal_speed_only,
        "fixed_robot": game.fixed_robot,
        "without_box": game.without_box,
        "players": list(names),
        "seats": [player_json(player) for player in game.players],
        "phones": [str(seat.player_id) for seat in game.seats.all() if seat.phone],
        "status": game.status,
        "finished": number is None,
        "revision": game.revision,
        "changes": _changes(game),
        "round": number,
        "round_count": game.setup.rounds,
        "robot": number and names[game.setup.robot(number)],
        "turn": _turn(game, number) if game.without_box and number else None,
        "rounds": [_round(game, *scored) for scored in sorted(game.play.rounds.items())],
        **result,
    }


def board_json(board: Board) -> Json:
    """A board's front. The backs are only ever printed."""
    stops = [{"object": stop.thing, "at": stop.at, "distance": stop.distance} for stop in board.track.stops]
    return {"index": board.index, "number": board.number, "line": board.track.line, "stops": stops}


def _changes(game: Game) -> Json:
    ids = {str(seat): str(player.pk) for seat, player in enumerate(game.players)}
    return {n: {ids.get(part, part): last for part, last in parts.items()} for n, parts in game.changes.items()}


def _turn(game: Game, number: int) -> Json:
    return {
        "board": game.deal(number).shown.index,
        "speed": game.set_speed(number),
        "arrived": str(number) in game.beeps,
        "replays": game.replays.get(str(number), 0),
        "guessed": [str(game.players[int(seat)].pk) for seat in sorted(game.secret_picks.get(str(number), {}))],
    }


def _round(game: Game, number: int, played: Round) -> Json:
    names, chips = game.setup.players, game.setup.chips(number, played)
    deal = game.deal(number) if game.without_box else None
    shown: Json = {"number": number, "robot": names[game.setup.robot(number)], "speed": played.speed}
    if joint := played.joint:
        shown |= {"off": joint.off, "side": joint.side, "pick": deal and deal.guessed(joint), "chips": chips[0]}
    else:
        guesses = {names[seat]: guess for seat, guess in sorted(played.guesses.items())}
        shown |= {
            "guesses": {name: guess.off for name, guess in guesses.items()},
            "sides": {name: guess.side for name, guess in guesses.items()},
            "picks": {name: deal and deal.guessed(guess) for name, guess in guesses.items()},
            "scores": dict(zip(names, chips, strict=True)),
        }
    if deal:
        shown |= {"board": deal.shown.index, "target": deal.task.target, "seconds": game.beeps.get(str(number))}
        shown["usual"] = game.usual.get(str(number))
    return shown
