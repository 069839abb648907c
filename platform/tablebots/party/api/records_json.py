"""A group's records as JSON. Serializers would take several times as long as working the records out."""

from operator import attrgetter, itemgetter

from tablebots.party.models import Player
from tablebots.party.records import Reading, Records, Score, TeamRecord
from tablebots.party.state import Json, player_json

PLAYERS_ORDER = ("created_at", "name_key")


def records_json(records: Records) -> Json:
    seats: dict[str, Json] = {}

    def seat(player: Player) -> Json:
        return seats.get(player.name) or seats.setdefault(player.name, player_json(player))

    def team(record: TeamRecord) -> Json:
        own = record.team
        players = [seat(player) for player in sorted(record.players, key=attrgetter(*PLAYERS_ORDER))]
        scores = [_score(score) for score in record.scores]
        return {
            "team": {"id": str(own.pk), "name": own.name, "listed": own.listed, "players": players},
            "variant": record.variant.value,
            "best": max(scores, key=itemgetter("chips")),
            "mean": record.mean,
            "trend": record.trend,
            "scores": scores,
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


def _score(score: Score) -> Json:
    return {"game": str(score.game), "played_on": score.played_on.isoformat(), "chips": score.chips}
