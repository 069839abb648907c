"""The one way in which entries, members and accounts are deleted. Past seasons and tournaments outlive all three.

A name that an organiser gave is kept, so that leaving and coming back doesn't undo it. All of these need a transaction.
"""

from django.db.models import QuerySet

from leagues.jobs import follow_deletions
from leagues.models import Entry, Membership
from tablebots.accounts.models import User
from tablebots.kit.renaming import erase
from tablebots.party.services.groups import leave_every_group


def delete_entries(*, entries: QuerySet[Entry]) -> None:
    """Take them off their ladders, and have the tables follow."""
    for entry in entries.exclude(alias="").select_related("bot__owner"):
        if owner := entry.bot.owner:
            owner.kept_aliases.create(league_id=entry.league_id, bot=entry.bot, alias=entry.alias)
    if entries.delete()[0]:
        follow_deletions.request()


def delete_membership(*, membership: Membership) -> None:
    """Its entries go too."""
    if alias := Membership.objects.filter(pk=membership.pk).values_list("alias", flat=True).first():
        membership.league.kept_aliases.create(player=membership.user, alias=alias)
    delete_entries(entries=membership.entries.all())
    Membership.objects.filter(pk=membership.pk).delete()


def delete_players(*, players: QuerySet[User]) -> None:
    """Accounts, with all that is theirs alone. Their rows in past results stay, without names."""
    leaving = list(players)
    leave_every_group(users=leaving)
    delete_entries(entries=Entry.objects.filter(bot__owner__in=leaving))
    erase(leaving)
