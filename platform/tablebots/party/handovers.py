"""A visitor's games, once they have joined."""

from tablebots.accounts.models import User, Visitor
from tablebots.accounts.visitors import on_hand_over
from tablebots.kit import rows
from tablebots.kit.renaming import erase
from tablebots.party import quotas
from tablebots.party.models import Group, Membership
from tablebots.party.services.players import player_called, team_of


@on_hand_over
def keep_games(visitor: Visitor, player: User) -> None:
    """They go into the group that the player keeps, so that one family has one set of records."""
    if (theirs := rows.locked_or_none(Group.objects.filter(visitor=visitor))) is None:
        return
    home = rows.locked_or_none(Group.objects.filter(memberships__user=player, memberships__keeper=True))
    if home and _has_room(home, theirs):
        _move(theirs, home)
    else:
        rows.update(theirs, visitor=None)
        Membership.objects.create(group=theirs, user=player, keeper=True)


def _has_room(home: Group, theirs: Group) -> bool:
    games, players = home.games.count() + theirs.games.count(), home.players.count() + theirs.players.count()
    return games <= quotas.GAMES.limit and players <= quotas.PLAYERS.limit


def _move(theirs: Group, home: Group) -> None:
    for player in theirs.players.all():
        if same := player_called(player.name, home.players.filter(name_key=player.name_key)):
            player.seats.update(player=same)
            rows.update(same, retired=False, warm_up=same.warm_up | player.warm_up)
        else:
            rows.update(player, group=home)
    for game in theirs.games.in_full():
        rows.update(game, group=home, team=game.team and team_of(group=home, players=game.players))
    erase([theirs])
