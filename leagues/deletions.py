"""What follows when an entry or a player is deleted, by whatever route."""

from typing import Any

from leagues.jobs import follow_deletions
from leagues.models import League
from tablebots.accounts.models import User


def entry_deleted(origin: Any, **_details: Any) -> None:
    if not isinstance(origin, League):  # Its table goes with it.
        follow_deletions.request()


def player_deleted(instance: User, **_details: Any) -> None:
    instance.final_standings.update(kept_bot_name="", kept_player_name="")
