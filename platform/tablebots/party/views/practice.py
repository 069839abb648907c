"""Learning each other's time, outside a game: the warm-up, and practice alone."""

from uuid import UUID

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from robots.party import Mode, Setup, Speed
from tablebots.party import paces
from tablebots.party.access import open_groups, player_or_visitor, shared_game
from tablebots.party.models import Player
from tablebots.party.script_data import boards_json, rules_json
from tablebots.party.state import player_json

MOST_ROBOTS = 24


@player_or_visitor
def warm_up(request: HttpRequest, id: UUID) -> HttpResponse:
    game = shared_game(request, id)
    data = {
        "boards": boards_json(),
        "rules": rules_json(game.setup),
        "board": game.deal(1).shown.index,
        "speeds": [Speed.NORMAL] if game.normal_speed_only else list(Speed),
        "players": [
            {**player_json(player), "url": reverse("api:party-warm-up", args=[player.pk])}
            for player in game.players[: 1 if game.fixed_robot else None]
        ],
        "page": reverse("party:game", args=[game.pk]),
    }
    return render(request, "party/warm_up.html", {"data": data})


def practice(request: HttpRequest) -> HttpResponse:
    """The phone is the robot. Nothing is stored."""
    known = Player.objects.filter(group__in=open_groups(request), retired=False)
    latest = known.annotate(played=Max("seats__game__changed_at")).exclude(played=None).order_by("-played", "name_key")
    usual = paces.usual_paces(latest[:MOST_ROBOTS])
    data = {
        "boards": boards_json(),
        "rules": rules_json(Setup(Mode.TEAM, ("robot", "guesser"), fixed_robot=True)),
        "paceTrack": paces.PACE_TRACK,
        "steady": paces.STEADY,
        "players": [{**player_json(player), "paces": own} for player, own in usual.items() if own],
    }
    return render(request, "party/practice.html", {"data": data})
