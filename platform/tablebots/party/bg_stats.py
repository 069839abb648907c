"""A group's finished games as a play file for the app BG Stats.

The keys are those that open-source programs read and write, such as github.com/theiam79/BGStats.Bot. Every `uuid` is
the same in each export, which is how the app knows a play or a player again.
"""

from collections.abc import Iterable
from uuid import NAMESPACE_URL, UUID, uuid5

from django.utils import timezone

from robots.party import Verdict
from tablebots.kit.names import name_key
from tablebots.party.models import Game, Group, Status
from tablebots.party.state import Json

ABOUT = "This is a Play file that can be read by Board Game Stats."
STAMP = "%Y-%m-%d %H:%M:%S"
ROBOTS_ID = 1


def play_file(group: Group, games: Iterable[Game]) -> Json:
    made = {"modificationDate": timezone.localtime(group.created_at).strftime(STAMP)}
    players: dict[UUID, Json] = {}
    places: dict[str, Json] = {}
    plays = []
    for game in games:
        if game.status != Status.FINISHED:
            continue
        for player in game.players:
            person = {"id": len(players) + 1, "uuid": str(player.pk), "name": player.name, "isAnonymous": False}
            players.setdefault(player.pk, person | made)
        plays.append(_play(game, [players[player.pk]["id"] for player in game.players]))
        if key := name_key(game.place):
            place = {"id": len(places) + 1, "uuid": str(uuid5(group.pk, key)), "name": game.place}
            plays[-1]["locationRefId"] = places.setdefault(key, place | made)["id"]
    robots = {"id": ROBOTS_ID, "uuid": str(uuid5(NAMESPACE_URL, "tablebots:robots")), "name": "Robots"}
    robots |= {"designers": "Reinhard Staupe", "cooperative": False, "highestWins": True, "noPoints": False}
    return {
        "about": ABOUT,
        "games": [robots | {"usesTeams": False} | made],
        "players": list(players.values()),
        "locations": list(places.values()),
        "plays": plays,
        "userInfo": {"meRefId": 1},
    }


def _play(game: Game, players: list[int]) -> Json:
    """Everyone in a team gets its chips, and wins if the verdict is good or better."""
    outcome = game.outcome
    assert outcome
    totals = game.totals * len(players) if outcome.verdict else game.totals
    team_won = outcome.verdict not in (None, Verdict.KEEP_PRACTISING)
    return {
        "uuid": str(game.first_id),
        "gameRefId": ROBOTS_ID,
        "playDate": f"{game.played_on} 12:00:00",  # Only the day is known. Noon is that day in nearly every time zone.
        "entryDate": timezone.localtime(game.created_at).strftime(STAMP),
        "modificationDate": timezone.localtime(game.changed_at).strftime(STAMP),
        "board": f"{game.get_mode_display()}／{game.variant.label}",  # The app's separator.
        "comments": game.note,
        "rounds": game.setup.rounds,
        "durationMin": 0,
        "ignored": False,
        "usesTeams": False,
        "manualWinner": bool(outcome.verdict),
        "scoringSetting": 0,
        "playerScores": [
            {
                "playerRefId": player,
                "score": str(chips),
                "winner": team_won or seat in outcome.winners,
                "startPlayer": seat == 0,
                "seatOrder": seat + 1,
                "newPlayer": False,
                "rank": 0,
            }
            for seat, (player, chips) in enumerate(zip(players, totals, strict=True))
        ],
    }
