"""A player shows one of their speeds on a trip whose target everyone knows."""

from django.db import transaction

from robots.party import RuleError, boards, messages
from tablebots.kit import rows
from tablebots.party.models import Player
from tablebots.party.paces import pace_of
from tablebots.party.services.guards import by_the_rules


@transaction.atomic
def record_warm_up(*, player: Player, speed: str, board: int, target: str, seconds: float) -> Player:
    """It replaces their last warm-up at that speed."""
    track = boards()[board].track
    with by_the_rules():
        if target not in track.things:
            raise RuleError(messages.NOT_ON_TRACK(things=track.things))
    rows.lock(player)
    pace = round(pace_of(seconds=seconds, distance=track.stop(target).distance), 2)
    rows.update(player, warm_up={**player.warm_up, speed: pace})
    return player
