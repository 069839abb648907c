"""Everything that changes a league. Pages and the API both call these, after `leagues.access` has let them in."""

from leagues.services.departures import delete_players
from leagues.services.entries import (
    enter_league,
    ranked_entries,
    rebuild_standings,
    remove_entry,
    take_off,
    withdraw_all,
    withdraw_entry,
)
from leagues.services.leagues import change_join_code, change_league, delete_league, found_league
from leagues.services.members import (
    hand_over_leagues,
    join,
    league_with_code,
    leave,
    remove_member,
    set_role,
    unblock,
)
from leagues.services.renaming import rename_entry, rename_member
from leagues.services.seasons import close_season, plan_season

__all__ = [
    "change_join_code",
    "change_league",
    "close_season",
    "delete_league",
    "delete_players",
    "enter_league",
    "found_league",
    "hand_over_leagues",
    "join",
    "league_with_code",
    "leave",
    "plan_season",
    "ranked_entries",
    "rebuild_standings",
    "remove_entry",
    "remove_member",
    "rename_entry",
    "rename_member",
    "set_role",
    "take_off",
    "unblock",
    "withdraw_all",
    "withdraw_entry",
]
