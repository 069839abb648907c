from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority, job
from tablebots.kit import rows
from tablebots.kit.renaming import erase
from tablebots.party import tallies
from tablebots.party.models import Game, Games, Group
from tablebots.party.services.guards import GAMES_AT_ONCE, short_turn

CHUNK_SECONDS = 1
ROWS_AT_ONCE = 100  # Of teams or players, which have little hanging on them.


@job("clear-party-group", seconds=60)
def clear_group(claim: Claim) -> None:
    """Delete a big group that nobody can reach any more, a little at a time."""
    while claim.seconds_used < CHUNK_SECONDS:
        with short_turn():
            if (group := rows.locked_or_none(Group.objects.filter(pk=claim.key))) is None:
                return
            if games := list(group.games.order_by().values_list("pk", flat=True)[:GAMES_AT_ONCE]):
                Game.objects.filter(pk__in=games).delete()
            else:
                erase(list(group.teams.all()[:ROWS_AT_ONCE]) or list(group.players.all()[:ROWS_AT_ONCE]) or [group])
    with claim.finish():
        clear_group.request(claim.key)


def untallied() -> Games:
    return Game.objects.filter(tally=None).order_by("pk")


@job("tally-party-games", seconds=60, priority=Priority.IDLE)
def tally_games(claim: Claim) -> None:
    """Those from before an upgrade."""
    while claim.seconds_used < CHUNK_SECONDS:
        with short_turn():
            if not (games := list(untallied().in_full().select_for_update(no_key=True, of=("self",))[:GAMES_AT_ONCE])):
                return
            tallies.store(games)
    with claim.finish():
        tally_games.request()
