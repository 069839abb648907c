"""A group's records as JSON. Serializers would take several times as long as working the records out."""

from functools import cache

from tablebots.party.models import Player
from tablebots.party.records import Reading, Records, Score, TeamRecord
from tablebots.party.state import Json, player_json


def records_json(records: Records) -> Json:
    seat = cache(player_json)

    def team(record: TeamRecord) -> Json:
        own = record.team
        players = [seat(player) for player in sorted(record.players, key=_as_listed)]
        return {
            "team": {"id": str(own.pk), "name": own.name, "listed": own.listed, "players": players},
            "variant": record.variant.value,
            "best": _score(record.best),
            "mean": record.mean,
            "trend": record.trend,
            "scores": [_score(score) for score in record.scores],
        }

    def reading(row: Reading) -> Json:
        return {**vars(row), "robot": seat(row.robot), "reader": row.reader and seat(row.reader), "score": row.score}

    return {
        "teams": [team(record) for record in records.teams],
        "versus": [
            {
                "player": seat(row.player),
                **{name: getattr(row, name) for name in ("games", "wins", "chips", "best", "chips_per_round")},
            }
            for row in records.versus
        ],
        "robots": [reading(row) for row in records.robots],
        "pairs": [reading(row) for row in records.pairs],
        "paces": [{**vars(pace), "player": seat(pace.player)} for pace in records.paces],
    }


def _as_listed(player: Player) -> tuple[object, ...]:
    return player.created_at, player.name_key


def _score(score: Score) -> Json:
    return {"game": str(score.game), "played_on": score.played_on.isoformat(), "chips": score.chips}
