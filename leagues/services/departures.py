"""The one way in which entries, members and accounts are deleted. Past seasons and tournaments outlive all three.

An entrant shows the present names while it can, and then the last ones, so that a name which an organiser replaced
doesn't come back. All of these need a transaction.
"""

from django.db.models import QuerySet

from leagues.jobs import follow_deletions
from leagues.models import Entry, Membership
from tablebots.accounts.models import User
from tablebots.party.services.groups import leave_every_group


def delete_entries(*, entries: QuerySet[Entry]) -> None:
    """Take them off their ladders, and have the tables follow."""
    for entry in entries.filter(entrants__kept_bot_name__gt="").select_related("bot").distinct():
        entry.entrants.exclude(kept_bot_name="").update(kept_bot_name=entry.name)
    if entries.delete()[0]:
        follow_deletions.request()


def delete_membership(*, membership: Membership) -> None:
    """Its entries go too."""
    membership.entrants.exclude(kept_player_name="").update(kept_player_name=membership.name)
    delete_entries(entries=membership.entries.all())
    Membership.objects.filter(pk=membership.pk).delete()


def delete_players(*, players: QuerySet[User]) -> None:
    """Accounts, with all that is theirs alone. Their rows in past results stay, without names."""
    leaving = list(players)
    for player in leaving:
        leave_every_group(user=player)
        player.final_standings.update(kept_bot_name="", kept_player_name="")
        player.entrants.update(kept_bot_name="", kept_player_name="")
    delete_entries(entries=Entry.objects.filter(bot__owner__in=leaving))
    User.objects.filter(pk__in=[player.pk for player in leaving]).delete()
