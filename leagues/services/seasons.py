"""Naming a season, and closing it by hand or on a date."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.jobs import update_standings
from leagues.ladder.closing import close_if_due
from leagues.models import Season
from leagues.quotas import SEASONS
from tablebots.accounts.bans import refuse_banned
from tablebots.accounts.models import User
from tablebots.kit import rows
from tablebots.kit.names import clean_name
from tablebots.kit.refusals import Refusal

LONGEST_SEASON = timedelta(days=3653)


@transaction.atomic
def plan_season(*, season: Season, name: str, closes_at: datetime | None) -> Season:
    """Name the season, and set or clear the time at which it closes by itself."""
    _lock(season)
    now = timezone.now()
    if season.closed_at or season.is_closing:
        raise Refusal(_("That season is over, and can't be changed."), code="season-closed", status=409)
    if closes_at and not now < closes_at < now + LONGEST_SEASON:
        raise Refusal(_("Choose a time in the next ten years."), code="bad-time", field="closes_at")
    rows.update(season, name=_season_name(season, name), closes_at=closes_at)
    if closes_at:
        update_standings.request(season.league_id, at=closes_at)
    return season


@transaction.atomic
def close_season(*, season: Season, organiser: User, name: str | None = None) -> Season:
    """Close it now, or as soon as its last entries are scored. Asking twice closes one season, not two.

    With a `name`, it is given that first. A season that is over keeps its own.
    """
    _lock(season)
    if season.closed_at or season.is_closing:
        return season
    name = season.name if name is None else _season_name(season, name)
    SEASONS.spend(organiser)
    rows.update(season, name=name, closes_at=timezone.now())
    season = close_if_due(season.league)
    update_standings.request(season.league_id)  # To close it once it can be, or to take up a new scoring.
    return season


def _season_name(season: Season, typed: str) -> str:
    refuse_banned(typed, season.league)
    return clean_name(typed) if typed.strip() else ""


def _lock(season: Season) -> None:
    season.league.lock()
    rows.lock(season)
