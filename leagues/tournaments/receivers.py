"""What follows from changes in the apps below this one."""

from typing import Any

from leagues.models import Entry, League, Membership
from leagues.tournaments.jobs import keep_schedule
from leagues.tournaments.models import Entrant
from tablebots.accounts.models import User


def player_deleted(instance: User, **_details: Any) -> None:
    Entrant.objects.filter(player=instance).update(kept_bot_name="", kept_player_name="")


# An entrant shows the present names while it can, and then the last ones, so that a name which an organiser replaced
# doesn't come back. In a player's cascade, `player_deleted` may have run first: a blank stays blank.
def entry_deleted(instance: Entry, **_details: Any) -> None:
    if (entrants := instance.entrants.exclude(kept_bot_name="")).exists():
        entrants.update(kept_bot_name=instance.name)


def membership_deleted(instance: Membership, **_details: Any) -> None:
    if (entrants := instance.entrants.exclude(kept_player_name="")).exists():
        entrants.update(kept_player_name=instance.name)


def league_saved(instance: League, **_details: Any) -> None:
    """A new time zone can bring an event forward."""
    for schedule in instance.schedules.order_by("pk"):
        keep_schedule.request(schedule.pk)
