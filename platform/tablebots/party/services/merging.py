"""Making one player of two: the same person, typed in two ways."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from tablebots.kit import rows
from tablebots.kit.refusals import Refusal
from tablebots.kit.renaming import erase
from tablebots.party.models import Game, Player, Status, Team
from tablebots.party.services.guards import lock_group
from tablebots.party.services.players import team_key


@transaction.atomic
def merge_players(*, player: Player, into: Player) -> Player:
    """`into` keeps their name and look, and gets the other's games."""
    if player.group_id != into.group_id or player == into:
        raise Refusal(_("Choose another player of this group."), code="not-another-player", field="into")
    lock_group(player.group_id)
    rows.lock(player)
    rows.lock(into)
    games = Game.objects.filter(pk__in=player.seats.values("game"))
    if games.filter(pk__in=into.seats.values("game")).exists():
        message = _("%(name)s and %(other)s have played in the same game, so they can't be the same person.")
        raise Refusal(message % {"name": player.name, "other": into.name}, code="sat-together", field="into")
    games.exclude(status=Status.FINISHED).update(revision=F("revision") + 1)  # So that phones at the table follow.
    _merge_teams(player, into)
    player.seats.update(player=into)
    rows.update(into, retired=into.retired and player.retired, warm_up=player.warm_up | into.warm_up)
    erase([player])
    return into


def _merge_teams(player: Player, into: Player) -> None:
    """Of two teams that become the same, the one that the staff or the players have done more with stays."""
    by_key = {team.key: team for team in into.teams.all()}
    moving, going = [], []
    for team in player.teams.all():
        team.key = team_key(team.key.replace(player.pk.hex, into.pk.hex).split())
        if twin := by_key.get(team.key):
            stays, goes = sorted((twin, team), key=lambda one: (not one.barred, not one.listed, not one.name))
            Game.objects.filter(team=goes).update(team=stays)
            going.append(goes)
            if goes is team:
                continue
        moving.append(team)
    erase(going)
    Team.objects.bulk_create(moving, update_conflicts=True, unique_fields=["id"], update_fields=["key"])
    Team.players.through.objects.filter(player=player).update(player=into)
