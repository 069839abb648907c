"""Founding, changing and deleting a league."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from leagues import codes
from leagues.addresses import move_league
from leagues.jobs import update_standings
from leagues.ladder.closing import current_season
from leagues.ladder.pairings import note_departure
from leagues.ladder.restarting import take_up_next_scoring
from leagues.models import League, Membership
from leagues.quotas import LEAGUE_ENTRIES, MOST_ENTRIES_PER_PLAYER
from leagues.services.departures import delete_players
from leagues.services.entries import seat_house_bots
from robots.engine.program import MAX_CARDS
from tablebots.accounts import quotas
from tablebots.accounts.bans import is_banned, refuse_banned
from tablebots.accounts.languages import clean_language
from tablebots.accounts.models import User
from tablebots.jobs.kinds import KINDS
from tablebots.kit import rows
from tablebots.kit.names import clean_name
from tablebots.kit.refusals import Refusal
from tablebots.kit.renaming import erase, rename

SETTINGS = (
    "name",
    "visibility",
    "time_zone",
    "language",
    "entries_per_player",
    "house_bots",
    "card_limit",
    "coach",
    "coach_changes",
    "frozen",
    "scoring",
)


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@transaction.atomic
def found_league(*, founder: User, name: str, visibility: str, **options: Any) -> League:
    """A league with its founder as organiser. `options` are any of `SETTINGS`."""
    if founder.is_pupil:
        raise Refusal(_("Class accounts can't start a league."), code="class-account", status=403)
    chosen = _checked({"name": name, "visibility": visibility, "time_zone": settings.TIME_ZONE, **options})
    quotas.lock_account(founder)
    refuse_banned(chosen["name"], founder)
    quotas.LEAGUES.check(founder.founded_leagues.count() + 1)
    league = League.objects.create(founder=founder, named_by=founder, slug=codes.new_slug(chosen["name"]), **chosen)
    league.memberships.create(user=founder, role=Membership.Role.ORGANISER)
    league.seasons.create(number=1, scoring=league.scoring)
    seat_house_bots(league)
    return league


@transaction.atomic
def change_league(*, league: League, by: User | None = None, new_address: bool = False, **changes: Any) -> League:
    """Change any of `SETTINGS`. Tighter limits hold for what is entered from now on.

    With `new_address`, the slug follows the name. Old links still arrive.
    """
    chosen = _checked(changes)
    league.lock()
    if chosen.get("visibility") == League.Visibility.PUBLIC and league.memberships.filter(user__is_pupil=True).exists():
        raise Refusal(
            _("A league with class accounts stays private."), code="has-pupils", status=409, field="visibility"
        )
    if chosen.get("visibility") == League.Visibility.PRIVATE and league.is_built_in:
        raise Refusal(
            _("This league comes with the site, and stays public."), code="open-league", status=409, field="visibility"
        )
    name = chosen.pop("name", league.name)
    if chosen.get("visibility") == League.Visibility.PUBLIC:
        refuse_banned(name, league)
    if name != league.name:
        refuse_banned(name, league, by)
        new_address = new_address or is_banned(league.name, league)
        rename(league, name)
        chosen["named_by"] = by
    if new_address:
        move_league(league)
    if "scoring" in chosen:
        _change_scoring(league, chosen.pop("scoring"))
    for setting, value in chosen.items():
        setattr(league, setting, value)
    league.save(update_fields=chosen)
    seat_house_bots(league)
    if "time_zone" in chosen:  # It can bring an event forward. The job goes by its name, as its app is a layer above.
        for schedule in league.schedules.order_by("pk"):
            KINDS["keep-schedule"].request(schedule.pk)
    return league


def change_join_code(*, league: League) -> League:
    """The old code, link and QR code stop working. Members stay."""
    rows.update(league, join_code=codes.new_code())
    return league


@transaction.atomic
def delete_league(*, league: League) -> None:
    """Delete the league, and its class accounts with their bots and photos. Other players keep their bots."""
    if league.is_built_in:
        raise Refusal(_("This league comes with the site, and can't be deleted."), code="open-league", status=409)
    league.lock()
    for table in league.standings, league.climbs:
        note_departure(table.values("contender"))
    delete_players(players=User.objects.filter(is_pupil=True, memberships__league=league))
    erase([league])


def season_is_under_way(league: League) -> bool:
    """A season in which somebody has entered is played to its end under the rule that they entered for."""
    season = current_season(league)
    entered = league.entries.exclude(membership=None).filter(entered_at__gte=season.started_at)
    return season.is_closing or entered.exists()


def _change_scoring(league: League, scoring: str) -> None:
    if scoring != league.scoring:
        if league.is_built_in:
            message = _("This league comes with the site, and keeps its scoring.")
            raise Refusal(message, code="open-league", status=409, field="scoring")
        if scoring == League.Scoring.EVERYONE:
            LEAGUE_ENTRIES.check(league.entries.count())
    rows.update(league, next_scoring="" if scoring == league.scoring else scoring)
    if league.next_scoring and not season_is_under_way(league):
        take_up_next_scoring(league)
        update_standings.request(league.pk)


def _checked(given: dict[str, Any]) -> dict[str, Any]:
    if unknown := set(given) - set(SETTINGS):
        raise TypeError(f"not settings of a league: {sorted(unknown)}")
    chosen = dict(given)
    if "name" in chosen:
        chosen["name"] = clean_name(chosen["name"])
    if chosen.get("visibility", League.Visibility.PUBLIC) not in League.Visibility.values:
        raise Refusal(_("Choose public or private."), field="visibility")
    if chosen.get("scoring", League.Scoring.SUMMIT) not in League.Scoring.values:
        raise Refusal(_("Choose how the ladder is scored."), field="scoring")
    if "time_zone" in chosen and chosen["time_zone"] not in time_zones():
        raise Refusal(_("Choose a time zone such as Europe/London."), code="bad-time-zone", field="time_zone")
    if "language" in chosen:
        chosen["language"] = clean_language(chosen["language"])
    for setting, most in ("entries_per_player", MOST_ENTRIES_PER_PLAYER), ("card_limit", MAX_CARDS):
        if chosen.get(setting) is not None and not 1 <= chosen[setting] <= most:
            raise Refusal(_("Choose a number from 1 to %(most)d.") % {"most": most}, field=setting)
    return chosen
