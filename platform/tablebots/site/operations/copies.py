"""Reports quote names: see `kit.renaming`. The quote is evidence, so an owner's renaming leaves it alone."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone

from leagues.models import Entry, KeptAlias, League, Membership
from tablebots.accounts.models import User
from tablebots.bots.models import Bot
from tablebots.kit.renaming import Change, on_erase, on_rename
from tablebots.kit.search import matching
from tablebots.party.models import Group, Team
from tablebots.site.operations.models import GONE_NAME, LONGEST_NOTE, LONGEST_REPORTED_NAME, Report


@on_rename(models.Model)
def unquote_what_was_taken_down(change: Change[Any]) -> None:
    if not change.for_good or change.old in ("", change.new):
        return
    about, player = _reports_about(change.row)
    _unquote(Report.objects.filter(about), change.old)
    if not (player and player.is_pupil):  # Or any teacher could blank a stranger's report, by renaming a pupil.
        _unquote(matching(Report.objects.filter(kind=Report.Kind.OTHER), change.old, within=["name"]), change.old)


@on_erase(User)
def forget_players(players: Sequence[User]) -> None:
    """A league or a team may outlive the account that named it, and then so does its report."""
    _settle(Q(player__in=players, kind__in=[Report.Kind.ENTRY, Report.Kind.PLAYER]))
    for report in Report.objects.filter(player__in=players).exclude(note="").select_related("player"):
        assert report.player
        Report.objects.filter(pk=report.pk).update(note=_without(report.player.name, report.note)[:LONGEST_NOTE])


@on_erase(League)
def forget_leagues(leagues: Sequence[League]) -> None:
    _settle(_targeting(Report.Kind.LEAGUE, leagues) | Q(kind=Report.Kind.PLAYER, alias_of__in=leagues))


@on_erase(Team)
def forget_teams(teams: Iterable[Team]) -> None:
    _settle(_targeting(Report.Kind.TEAM, teams))


@on_erase(Group)
def forget_groups(groups: Sequence[Group]) -> None:
    forget_teams(Team.objects.filter(group__in=groups))


def _reports_about(row: models.Model) -> tuple[Q, User | None]:
    """Those that may quote the row's name, and the player whose name or bot it is."""
    match row:
        case User():
            return Q(player=row), row
        case Membership():
            return Q(player=row.user), row.user
        case KeptAlias():
            return Q(player=row.player), row.player
        case Bot():
            return Q(bot=row), row.owner
        case Entry():
            return Q(bot=row.bot), row.player
        case League():
            return _targeting(Report.Kind.LEAGUE, [row]), None
        case Team():
            return _targeting(Report.Kind.TEAM, [row]), None
    return Q(pk__in=[]), None


def _targeting(kind: Report.Kind, rows: Iterable[models.Model]) -> Q:
    return Q(kind=kind, target__in=[str(row.pk) for row in rows])


def _settle(about: Q) -> None:
    """There is nothing left to check."""
    Report.objects.filter(about, closed_at=None).update(closed_at=timezone.now())
    Report.objects.filter(about).update(name="", note="")


def _unquote(reports: QuerySet[Report], name: str) -> None:
    for report in reports:
        quote, note = _without(name, report.name)[:LONGEST_REPORTED_NAME], _without(name, report.note)[:LONGEST_NOTE]
        Report.objects.filter(pk=report.pk).update(name=quote, note=note)


def _without(name: str, text: str) -> str:
    """Not inside a longer word of the Latin alphabet, or taking down `Al` would riddle the note."""
    return re.sub(f"(?<![a-z]){re.escape(name)}(?![a-z])", GONE_NAME, text, flags=re.IGNORECASE)
