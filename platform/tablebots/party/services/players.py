"""A group's players, and the teams that they form."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from tablebots.accounts.bans import refuse_banned
from tablebots.accounts.models import User
from tablebots.kit import rows
from tablebots.kit.names import clean_name, holder_of, is_taken, name_key
from tablebots.kit.refusals import Refusal
from tablebots.kit.renaming import erase
from tablebots.party import quotas
from tablebots.party.models import Group, Player, Team
from tablebots.party.services.guards import lock_group
from tablebots.party.words import Colour, Picture


@transaction.atomic
def add_player(*, group: Group, name: str, colour: str | None = None, picture: str | None = None) -> Player:
    """Add a player, or bring back a retired one. Unless they pick, they get the least used colour and picture."""
    lock_group(group.pk)
    name = clean_name(name)
    if holder := player_called(name, group.players.filter(name_key=name_key(name))):
        if not holder.retired:
            raise _taken(holder)
        return change_player(player=holder, colour=colour, picture=picture, retired=False)
    quotas.PLAYERS.check(group.players.count() + 1)
    used = Counter(
        look for pair in group.players.filter(retired=False).values_list("colour", "picture") for look in pair
    )
    spare_colour, spare_picture = least_used_look(used)
    return group.players.create(
        name=name, name_key=name_key(name), colour=colour or spare_colour, picture=picture or spare_picture
    )


def least_used_look(used: Counter[str]) -> tuple[str, str]:
    return min(Colour.values, key=used.__getitem__), min(Picture.values, key=used.__getitem__)


def player_called(name: str, players: Iterable[Player]) -> Player | None:
    return holder_of(name, players, lambda player: player.name)


def players_named(*, group: Group, names: Sequence[str]) -> list[Player]:
    """The players with these clean names, added if they are new. The caller holds the group's lock."""
    known = group.players.filter(name_key__in=map(name_key, names))
    found = ((name, player_called(name, known)) for name in names)
    return [player if player and not player.retired else add_player(group=group, name=name) for name, player in found]


@transaction.atomic
def change_player(
    *,
    player: Player,
    name: str | None = None,
    colour: str | None = None,
    picture: str | None = None,
    retired: bool | None = None,
) -> Player:
    """A new name or look shows in old games and records too."""
    group = lock_group(player.group_id)
    current = rows.locked(group.players.filter(pk=player.pk))
    if name is not None:
        name = clean_name(name)
        holder = group.players.filter(name_key=name_key(name)).exclude(pk=player.pk).first()
        if holder and is_taken(name, [holder.name], own=current.name):
            raise _taken(holder)
        current.name, current.name_key = name, name_key(name)
    current.colour = colour or current.colour
    current.picture = picture or current.picture
    current.retired = current.retired if retired is None else retired
    current.save()
    return current


@transaction.atomic
def remove_player(*, player: Player) -> None:
    """A player who is in any game is only retired, so that the game keeps its meaning."""
    lock_group(player.group_id)
    if player.seats.exists():
        change_player(player=player, retired=True)
    else:
        erase([player])


def team_key(players: Iterable[str]) -> str:
    """From the players' ids, in hexadecimal."""
    return " ".join(sorted(players))


def team_of(*, group: Group, players: Sequence[Player]) -> Team:
    """The caller holds the group's lock."""
    team, created = group.teams.get_or_create(key=team_key(player.pk.hex for player in players))
    if created:
        team.players.set(players)
    return team


@transaction.atomic
def change_team(*, team: Team, by: User, name: str | None = None, listed: bool | None = None) -> Team:
    current = rows.locked(lock_group(team.group_id).teams.filter(pk=team.pk))
    before = (current.name, current.listed)
    if name is not None:
        current.name = clean_name(name) if name.strip() else ""
    current.listed = current.listed if listed is None else listed
    if current.name != before[0] or (current.named_by is None and current.listed > before[1]):
        current.named_by = by
    if current.listed and current.barred:
        message = _("This team was taken off the site's table, and can't go back on. Its games are still yours.")
        raise Refusal(message, code="team-barred", status=403, field="listed")
    if current.listed:
        refuse_banned(current.name, current.group, by)
    if current.listed and by.is_pupil:
        raise Refusal(_("A class account can't put a team on the site's table."), code="class-account", status=403)
    if current.listed and not current.name:
        raise Refusal(_("Give the team a name to show on the site's table."), code="no-name", field="name")
    current.save()
    return current


def _taken(holder: Player) -> Refusal:
    message = _("There is already a player called %(name)s. Add a letter or a nickname.") % {"name": holder.name}
    return Refusal(message, code="name-taken", field="name")
