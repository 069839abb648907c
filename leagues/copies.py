"""How past seasons, tournaments and trophies follow a name: see `kit.renaming`.

They are copied under their league's lock, so each follower needs that lock too.
"""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from leagues.models import Entry, FinalStanding, KeptAlias, League, Membership, Season
from leagues.services.departures import delete_entries
from tablebots.accounts.models import User
from tablebots.bots.models import Bot
from tablebots.kit.names import name_key
from tablebots.kit.renaming import Change, on_erase, on_rename


@on_rename(Entry)
def follow_entry(change: Change[Entry]) -> None:
    entry = change.row
    _show(entry)
    if entry.player:
        rename_former_entries(entry.player, change.old, change.new, League.objects.filter(pk=entry.league_id))


@on_rename(Bot)
def follow_bot(change: Change[Bot]) -> None:
    """A league's own name for the bot stays, unless it is the very name that is being taken down."""
    bot = change.row
    if bot.owner is None:
        return
    _lock_leagues_of(bot.owner)
    if change.for_good:
        for aliases in (bot.entries, bot.kept_aliases):
            aliases.filter(alias__in=_spellings(change.old, aliases.all(), "alias")).update(alias=change.new)
    for entry in bot.entries.all():
        _show(entry)
    aliased = Q(pk__in=bot.entries.exclude(alias="").values("league")) | Q(pk__in=bot.kept_aliases.values("league"))
    leagues = League.objects.all() if change.for_good else League.objects.exclude(aliased)
    rename_former_entries(bot.owner, change.old, change.new, leagues)


@on_erase(Bot)
def take_off_ladders(bots: Sequence[Bot]) -> None:
    delete_entries(entries=Entry.objects.filter(bot__in=bots))


@on_rename(Membership)
def follow_member(change: Change[Membership]) -> None:
    _show_player(change.row.user, change.new, League.objects.filter(pk=change.row.league_id))


@on_rename(KeptAlias)
def follow_kept_alias(change: Change[KeptAlias]) -> None:
    kept = change.row
    league = League.objects.filter(pk=kept.league_id)
    if kept.bot_id:
        rename_former_entries(kept.player, change.old, change.new, league)
    else:
        _show_player(kept.player, change.new, league)


@on_rename(User)
def follow_player(change: Change[User]) -> None:
    player = change.row
    _lock_leagues_of(player)
    aliased = Q(pk__in=player.memberships.exclude(alias="").values("league"))
    aliased |= Q(pk__in=player.kept_aliases.filter(bot=None).values("league"))
    _show_player(player, change.new, League.objects.exclude(aliased))


@on_rename(Season)
def follow_season(change: Change[Season]) -> None:
    season = change.row
    season.league.trophies.filter(key__startswith=f"season:{season.pk}:").retitle(season.trophy_title)


@on_erase(User)
def forget_players(players: Sequence[User]) -> None:
    for player in players:
        for rows in (player.final_standings, player.entrants):
            rows.update(kept_bot_name="", kept_player_name="")


def rename_former_entries(player: User, old: str, new: str, leagues: QuerySet[League]) -> None:
    """Results of entries that have left their ladders. Only the player and the name still tie them to a bot."""
    present: list[UUID] = list(Entry.objects.owned_by(player).values_list("pk", flat=True))
    trophies = player.trophies.filter(league__in=leagues)
    for id in present:
        trophies = trophies.exclude(key__endswith=str(id))
    for rows, field in [
        (player.final_standings.filter(season__league__in=leagues).exclude(entry_id__in=present), "kept_bot_name"),
        (player.entrants.filter(tournament__league__in=leagues, entry=None), "kept_bot_name"),
        (trophies, "bot_name"),
    ]:
        rows.filter(**{f"{field}__in": _spellings(old, rows, field)}).update(**{field: new})


def _show(entry: Entry) -> None:
    FinalStanding.objects.filter(entry_id=entry.pk).update(kept_bot_name=entry.name)
    entry.entrants.update(kept_bot_name=entry.name)
    entry.league.trophies.filter(key__endswith=str(entry.pk)).update(bot_name=entry.name)


def _show_player(player: User, name: str, leagues: QuerySet[League]) -> None:
    player.final_standings.filter(season__league__in=leagues).update(kept_player_name=name)
    player.entrants.filter(tournament__league__in=leagues).update(kept_player_name=name)


def _spellings(name: str, rows: QuerySet[Any], field: str) -> set[str]:
    return {kept for kept in rows.values_list(field, flat=True) if name_key(kept) == name_key(name)}


def _lock_leagues_of(player: User) -> None:
    list(League.objects.joined_by(player).select_for_update(no_key=True).order_by("pk").values_list("pk"))
