"""Reporting a name."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from leagues.access import name_known_to, visible_entry, visible_league, visible_player
from leagues.challenges.access import visible_challenge, winning_answer
from leagues.challenges.winners import named
from leagues.models import League
from robots.messages import Sentence, gettext_noop
from tablebots.accounts.models import User
from tablebots.bots.models import Bot
from tablebots.kit.names import clean_name
from tablebots.party.models import Team
from tablebots.site.operations.models import LONGEST_REPORTED_NAME, Report
from tablebots.site.operations.quotas import REPORTS

# It is stored in English, in which `Report.quotes_bot` and `quotes_player` look for the two names.
BOT_BY = Sentence("report.bot-by", gettext_noop("%(bot)s, by %(player)s"))


@dataclass(frozen=True)
class Named:
    """What a report is about."""

    kind: Report.Kind
    target: object
    name: str
    player: User | None
    bot: Bot | None = None


def _entry(request: HttpRequest, id: str) -> Named:
    entry = visible_entry(request, _uuid(id))
    name = BOT_BY(bot=entry.name, player=entry.player_name)
    return Named(Report.Kind.ENTRY, entry.pk, name, entry.player, entry.bot)


def _league(request: HttpRequest, slug: str) -> Named:
    league = visible_league(request, slug)
    return Named(Report.Kind.LEAGUE, league.pk, league.name, league.named_by)


def _player(request: HttpRequest, public_id: str) -> Named:
    player = visible_player(request, _uuid(public_id))
    return Named(Report.Kind.PLAYER, player.pk, name_known_to(request.user, player), player)


def _team(request: HttpRequest, id: str) -> Named:
    team = get_object_or_404(Team, pk=_uuid(id), listed=True)
    return Named(Report.Kind.TEAM, team.pk, team.name, team.named_by)


def _challenge(request: HttpRequest, id: str) -> Named:
    """Staff deal with it as with an entry that has been withdrawn."""
    challenge = visible_challenge(request, _uuid(id))
    player = challenge.owner
    name = BOT_BY(bot=challenge.name, player=name_known_to(request.user, player))
    return Named(Report.Kind.ENTRY, challenge.version.bot_id, name, player, challenge.version.bot)


def _answer(request: HttpRequest, id: str) -> Named:
    answer = winning_answer(request, _uuid(id))
    [winner] = named([answer], owner=answer.challenge.owner)
    if answer.owner is None or winner.player_name is None:
        raise Http404
    return Named(Report.Kind.PLAYER, answer.owner.pk, winner.player_name, answer.owner)


FINDERS = {
    "entry": _entry,
    "league": _league,
    "player": _player,
    "team": _team,
    "challenge": _challenge,
    "answer": _answer,
}


def find_named(request: HttpRequest, given: Mapping[str, Any]) -> Named | None:
    """What the parameters point at, if anything. It is a 404 unless the reporter may see it."""
    for parameter, find in FINDERS.items():
        if value := str(given.get(parameter) or ""):
            if not value.isprintable():
                raise Http404
            return find(request, value)
    return None


@transaction.atomic
def file_report(*, about: Named | None, reporter: User | str, name: str = "", note: str = "") -> Report:
    """Report a name that was found by its link, or else one that was typed."""
    about = about or Named(Report.Kind.OTHER, "", clean_name(name, longest=LONGEST_REPORTED_NAME), None)
    REPORTS.spend(reporter)
    report = Report(
        kind=about.kind,
        target=str(about.target),
        name=about.name[:LONGEST_REPORTED_NAME],
        player=about.player,
        bot=about.bot,
        note=note,
    )
    report.alias_of = _league_that_gave_the_name(report)
    report.save()
    return report


def _league_that_gave_the_name(report: Report) -> League | None:
    if report.player is None or report.kind not in (Report.Kind.ENTRY, Report.Kind.PLAYER):
        return None
    for entry in report.bot.entries.exclude(alias__in=["", report.bot.name]) if report.bot else ():
        if report.quotes_bot(entry.alias):
            return entry.league
    for membership in report.player.memberships.exclude(alias__in=["", report.player.name]):
        if report.quotes_player(membership.alias):
            return membership.league
    return None


def _uuid(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise Http404 from None
