"""Renaming other people's bots and other people. How far a new name reaches depends on who gives it.

An organiser's holds in that league. A teacher answers for her pupils, and the staff for everyone, so theirs holds
everywhere, and the old one is banned.
"""

from django.db import transaction
from django.utils.translation import gettext as _

from leagues.models import Entry, Membership
from tablebots.accounts.bans import ban, refuse_banned
from tablebots.accounts.models import User
from tablebots.accounts.quotas import lock_account
from tablebots.bots.models import Bot, BotVersion
from tablebots.kit.names import clean_name, clean_player_name, is_taken, name_key
from tablebots.kit.refusals import Refusal
from tablebots.kit.renaming import rename


@transaction.atomic
def rename_entry(*, entry: Entry, name: str, as_staff: bool = False) -> Entry:
    """The league's name for a bot, in past results too. An empty name gives it back its own."""
    name, owner = clean_name(name) if name.strip() else "", entry.bot.owner
    if name and owner and (as_staff or owner.is_pupil):
        take_down_bot_name(bot=entry.bot, name=name, by_staff=as_staff)
    entry.league.lock()
    refuse_banned(name, entry.league, owner)
    rename(entry, name, field="alias")
    return entry


@transaction.atomic
def rename_member(*, membership: Membership, name: str, as_staff: bool = False) -> Membership:
    """A pupil's nickname, or this league's name for anyone else. An empty name gives them back their own."""
    league, user = membership.league, membership.user
    name = clean_player_name(name) if name.strip() or user.is_pupil else ""
    if as_staff and not user.is_staff and (name or not membership.alias):
        take_down_player_name(player=user, nickname=name)
        membership.alias = ""
        return membership
    if user.is_pupil:
        lock_account(user)
    league.lock()
    _require_free(name, membership)
    refuse_banned(name, league, user)
    if user.is_pupil:
        rename(user, name, field="nickname", for_good=True)
    else:
        rename(membership, name, field="alias")
    return membership


@transaction.atomic
def take_down_bot_name(*, bot: Bot, name: str, by_staff: bool = True) -> None:
    """The new name goes to its owner's other bots of that name too, and to the copies that people made of it."""
    name = clean_name(name)
    assert bot.owner, "The house bots are found by their names."
    lock_account(bot.owner)
    bot.refresh_from_db(fields=["name"])
    old = bot.name
    ban(bot.owner, old, instead=name, by_staff=by_staff)
    refuse_banned(name, bot.owner)
    if by_staff:
        copied = {"versions__source": BotVersion.Source.COPY, "versions__digest__in": bot.versions.values("digest")}
        for copy in Bot.objects.filter(name=old, **copied).exclude(owner=bot.owner).distinct().order_by("pk"):
            rename(copy, name, for_good=True)
    _rename_bots_called(old, name, bot.owner)
    bot.name = name


@transaction.atomic
def take_down_player_name(*, player: User, nickname: str) -> None:
    """Show another name in every league, and on any bot named after them. The name that they log in with stays."""
    nickname = clean_player_name(nickname, field="nickname") if nickname.strip() or player.is_pupil else ""
    lock_account(player)
    player.refresh_from_db(fields=["nickname"])
    old, new = player.name, nickname or player.username
    ban(player, old, instead=new)
    _rename_bots_called(old, new, player)
    if player.is_pupil:
        for membership in player.memberships.all():
            _require_free(nickname, membership)
    player.memberships.update(alias="")
    player.kept_aliases.filter(bot=None).delete()
    rename(player, nickname, field="nickname", for_good=True)


def _rename_bots_called(old: str, new: str, owner: User) -> None:
    for bot in owner.bots.select_for_update(no_key=True).order_by("pk"):
        if name_key(bot.name) == name_key(old):
            rename(bot, new, for_good=True)


def _require_free(name: str, membership: Membership) -> None:
    others = membership.league.memberships.exclude(pk=membership.pk).select_related("user")
    if name and is_taken(name, (other.name for other in others), own=membership.name):
        raise Refusal(_("Someone in this league already has that name."), code="name-taken", status=409, field="name")
