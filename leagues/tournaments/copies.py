"""How trophies follow a tournament's name: see `kit.renaming`."""

from leagues.tournaments.models import Tournament
from leagues.tournaments.running import trophy_prefix
from tablebots.kit.renaming import Change, on_rename


@on_rename(Tournament)
def follow_tournament(change: Change[Tournament]) -> None:
    tournament = change.row
    tournament.league.trophies.filter(key__startswith=trophy_prefix(tournament)).retitle(tournament.trophy_title)
