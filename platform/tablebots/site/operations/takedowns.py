"""Staff replacing a name. It goes from everywhere, and whoever chose it can't choose it again.

Players' and bots' names are taken down in `leagues.services.renaming`, as the Open League's pages do that too.
"""

import random
from collections.abc import Callable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.addresses import move_league
from leagues.copies import rename_former_entries
from leagues.models import Entry, FinalStanding, KeptAlias, League, Membership, Season
from leagues.services import change_league, rename_entry, rename_member
from leagues.services.renaming import take_down_bot_name, take_down_player_name
from leagues.tournaments.models import Entrant, Schedule, Tournament
from robots.messages import Sentence
from tablebots.accounts.bans import ban
from tablebots.accounts.models import User
from tablebots.bots.models import Bot
from tablebots.bots.naming import suggest_name
from tablebots.kit.given_names import ALIAS_NUMBERS, LEAGUE_ALIAS, PLAYER_ALIAS
from tablebots.kit.names import clean_player_name, name_key
from tablebots.kit.refusals import Refusal
from tablebots.kit.renaming import rename
from tablebots.party.models import Team
from tablebots.party.services.guards import lock_group
from tablebots.site.operations import moderation
from tablebots.site.operations.models import Report

Aliased = Entry | Membership | KeptAlias


@transaction.atomic
def take_down_league_name(*, league: League, name: str) -> None:
    """From its address too."""
    league.lock()
    for holder in filter(None, [league, league.named_by]):
        ban(holder, league.name, instead=name)
    rename(league, name, for_good=True)
    move_league(league)


@transaction.atomic
def hide_league(*, league: League) -> None:
    """Make it private. It needs another name before it can be public again."""
    change_league(league=league, visibility=League.Visibility.PRIVATE)
    ban(league, league.name)


@transaction.atomic
def take_down_event_name(*, event: Season | Tournament | Schedule, name: str) -> None:
    """From all of the league's events that have it, such as each tournament of a schedule."""
    league = event.league
    league.lock()
    event.refresh_from_db()
    old = event.name
    ban(league, old, instead=name)
    rename(event, name, for_good=True)
    others: list[Season | Tournament | Schedule] = [
        *league.seasons.all(),
        *league.tournaments.all(),
        *league.schedules.all(),
    ]
    for other in others:
        if old and name_key(other.name) == name_key(old):
            rename(other, name or str(event), for_good=True)


@transaction.atomic
def take_down_shown_name(*, row: Entry | Membership, name: str) -> None:
    """What a league calls a bot or a member. If an organiser chose that, the player's own name is not at fault."""
    row.refresh_from_db()
    if row.alias and row.alias != (row.bot.name if isinstance(row, Entry) else row.user.name):
        _take_down_alias(row, name and clean_player_name(name))
    elif isinstance(row, Entry):
        rename_entry(entry=row, name=name, as_staff=True)
    else:
        rename_member(membership=row, name=name, as_staff=True)


@transaction.atomic
def take_down_past_name(*, row: FinalStanding | Entrant, name: str) -> None:
    """A bot's name in past results, which outlive the bot."""
    if row.player is None:
        raise Refusal(_("That is a house bot, or has no name any more."))
    old = type(row).objects.values_list("kept_bot_name", flat=True).get(pk=row.pk)
    for bot in row.player.bots.filter(name=old)[:1]:
        take_down_bot_name(bot=bot, name=name)
    for entry in Entry.objects.owned_by(row.player).filter(pk__in=[row.entry_id]):
        take_down_shown_name(row=entry, name=name)
    ban(row.player, old, instead=name)
    row.player.kept_aliases.exclude(bot=None).filter(alias=old).update(alias=name)
    rename_former_entries(row.player, old, name, League.objects.all())


@transaction.atomic
def take_down_team(*, team: Team) -> None:
    """It loses its name, and stays off the site's table until `allow_team`."""
    group = lock_group(team.group_id)
    team.refresh_from_db()
    for holder in filter(None, [group, team.named_by]):
        ban(holder, team.name)
    Team.objects.filter(pk=team.pk).update(listed=False, barred=True)
    rename(team, "", for_good=True)


def allow_team(*, team: Team) -> None:
    """Its family may list it again, under another name."""
    Team.objects.filter(pk=team.pk).update(barred=False)


@transaction.atomic
def take_down_reported(*, report: Report, by: User) -> None:
    """Give what was reported a made-up name, and close the report. For an entry, that is the bot's name."""
    _require_open(report)
    match subject := subject_of(report):
        case League():
            take_down_league_name(league=subject, name=_numbered(LEAGUE_ALIAS))
        case Team():
            take_down_team(team=subject)
        case Entry():
            take_down_shown_name(row=subject, name=suggest_name())
        case Bot():
            aliased: list[Aliased] = [*subject.entries.all(), *subject.kept_aliases.all()]
            if not _take_down_aliases(aliased, report.quotes_bot, own=subject.name, name=suggest_name()):
                take_down_bot_name(bot=subject, name=suggest_name())
        case User():
            take_down_reported_player(report=report, by=by)
        case _:
            raise Refusal(_("Nothing that this report points at is left. Search for the name, and change it there."))
    close(report=report)


@transaction.atomic
def take_down_reported_player(*, report: Report, by: User) -> None:
    _require_open(report)
    player = _player_of(report)
    moderation.require_power(by, player)
    entry, name = subject_of(report), _numbered(PLAYER_ALIAS)
    aliased: list[Aliased] = [*player.memberships.all(), *player.kept_aliases.filter(bot=None)]
    if isinstance(entry, Entry) and entry.membership and entry.membership.alias:
        take_down_shown_name(row=entry.membership, name=name)
    elif not _take_down_aliases(aliased, report.quotes_player, own=player.name, name=name):
        take_down_player_name(player=player, nickname=name)
    if report.kind in (Report.Kind.ENTRY, Report.Kind.PLAYER):
        close(report=report)


@transaction.atomic
def suspend_reported(*, report: Report, by: User) -> None:
    """Suspension hides a player's own name and their bots'. A league's or a team's must be taken down."""
    if report.alias_of:
        raise Refusal(
            _("An organiser gave a name in this report. Open the page of whoever is at fault to suspend them.")
        )
    moderation.suspend(player=_player_of(report), by=by)
    if report.closed_at is None and isinstance(subject_of(report), League | Team):
        take_down_reported(report=report, by=by)
    close(report=report)


def close(*, report: Report) -> None:
    Report.objects.filter(pk=report.pk, closed_at=None).update(closed_at=timezone.now())


def subject_of(report: Report) -> League | Team | Entry | Bot | User | None:
    """What has the reported name now, if anything does."""
    match report.kind:
        case Report.Kind.LEAGUE:
            return League.objects.filter(pk=report.target).first()
        case Report.Kind.TEAM:
            return Team.objects.filter(pk=report.target).first()
        case Report.Kind.ENTRY:
            return Entry.objects.filter(pk=report.target).first() or (report.bot if report.player else None)
    return report.player


def _take_down_aliases(rows: list[Aliased], is_quoted: Callable[[str], bool], *, own: str, name: str) -> bool:
    """Whether the reported name was an organiser's, seen on a profile or on an entry that has since left."""
    quoted = [row for row in rows if row.alias not in ("", own) and is_quoted(row.alias)]
    for row in sorted(quoted, key=lambda row: row.league_id):
        _take_down_alias(row, name)
    return bool(quoted)


def _take_down_alias(row: Aliased, name: str) -> None:
    row.league.lock()
    ban(row.league, row.alias, instead=name)
    rename(row, name, field="alias", for_good=True)


def _player_of(report: Report) -> User:
    if report.player is None:
        raise Refusal(_("This report names no player. Find them under Users."))
    return report.player


def _require_open(report: Report) -> None:
    if report.closed_at:
        raise Refusal(_("This report has been dealt with already."))


def _numbered(alias: Sentence) -> str:
    return alias(number=random.choice(ALIAS_NUMBERS))
