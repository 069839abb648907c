"""What an organiser does with tournaments and schedules. The caller has checked that they organise the league."""

import datetime as dt
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.models import League
from leagues.tournaments import quotas, running
from leagues.tournaments.jobs import keep_schedule, start_tournament
from leagues.tournaments.models import Schedule, Tournament
from leagues.tournaments.rules import swiss
from leagues.tournaments.rules.formats import MOST_ENTRANTS, Format
from leagues.tournaments.rules.recurrence import DAY
from leagues.tournaments.slides import Slide
from tablebots.accounts.bans import refuse_banned
from tablebots.accounts.models import User
from tablebots.kit import rows
from tablebots.kit.names import clean_name
from tablebots.kit.refusals import Refusal

MOST_GAMES = 30
LAST_YEAR = 2999


@transaction.atomic
def create_tournament(
    *, league: League, organiser: User, starts_at: dt.datetime | None = None, **plan: Any
) -> Tournament:
    """`plan` holds the fields of `Plan`. A past time, or none, means now."""
    now = timezone.now()
    tournament = Tournament(league=league, starts_at=max(starts_at or now, now), **plan)
    _check_plan(tournament)
    _check_year(tournament.starts_at, field="starts_at")
    league.lock()
    quotas.UNFINISHED_TOURNAMENTS.check(league.tournaments.unfinished().count() + 1)
    quotas.NEW_TOURNAMENTS.spend(organiser)
    tournament.save(force_insert=True)
    start_tournament.request(tournament.pk, at=tournament.starts_at)
    return tournament


@transaction.atomic
def start_now(*, tournament: Tournament) -> Tournament:
    tournament = _locked(tournament)
    if tournament.status != Tournament.Status.SCHEDULED:
        raise Refusal(_("This tournament is no longer waiting to start."), code="not-scheduled", status=409)
    tournament.starts_at = min(tournament.starts_at, timezone.now())
    tournament.save()
    start_tournament.request(tournament.pk)
    return tournament


@transaction.atomic
def cancel_tournament(*, tournament: Tournament) -> Tournament:
    tournament = _locked(tournament)
    if tournament.status == Tournament.Status.FINISHED:
        raise Refusal(_("This tournament has already finished."), code="finished", status=409)
    running.cancel(tournament)
    return tournament


@transaction.atomic
def reveal_results(*, tournament: Tournament) -> Tournament:
    """Let the whole league see a secret tournament."""
    tournament = _locked(tournament)
    if tournament.secret:
        rows.update(tournament, secret=False, revealed=True)
        running.announce(tournament)
    return tournament


@transaction.atomic
def show_step(*, tournament: Tournament, step: int) -> Slide:
    """Let the whole league see one step of the reveal, in place of the one before. The podium ends the secret."""
    tournament = _locked(tournament)
    slide = Slide(tournament, step)
    if slide.number != step:
        message = _("Choose a step from 1 to %(last)d.") % {"last": len(slide.steps)}
        raise Refusal(message, code="no-such-step", field="step")
    if not slide.is_ready:
        raise Refusal(_("That part of the tournament has not been played."), code="not-played", status=409)
    rows.update(tournament, shown_step=step)
    return slide if slide.following else Slide(reveal_results(tournament=tournament), step)


@transaction.atomic
def delete_tournament(*, tournament: Tournament) -> None:
    """Its trophies go with it."""
    tournament = _locked(tournament)
    tournament.league.trophies.filter(key__startswith=running.trophy_prefix(tournament)).delete()
    tournament.delete()


@transaction.atomic
def create_schedule(*, league: League, **settings: Any) -> Schedule:
    """`settings` holds the fields of `Plan`, `time`, and any of `weekday`, `paused` and `resumes_on`."""
    league.lock()
    quotas.SCHEDULES.check(league.schedules.count() + 1)
    return _save_schedule(Schedule(league=league, **settings))


@transaction.atomic
def change_schedule(*, schedule: Schedule, **changes: Any) -> Schedule:
    """Pausing and resuming too. A date that has had its tournament gets no second one."""
    league = schedule.league
    league.lock()
    current = rows.locked(league.schedules.filter(pk=schedule.pk))
    current.paused, current.resumes_on = current.is_paused, current.paused_until
    timing = (current.time, current.weekday, current.paused, current.resumes_on)
    for field, value in changes.items():
        setattr(current, field, value)
    if timing != (current.time, current.weekday, current.paused, current.resumes_on):
        return _save_schedule(current)
    _check_plan(current)
    current.save()
    return current


@transaction.atomic
def delete_schedule(*, schedule: Schedule) -> None:
    """Its past tournaments stay."""
    if schedule.is_built_in:
        message = _("This cup comes with the site, so it can't be deleted. Pause it instead.")
        raise Refusal(message, code="open-cup", status=409)
    schedule.league.lock()
    schedule.delete()


def _save_schedule(schedule: Schedule) -> Schedule:
    _check_plan(schedule)
    if schedule.weekday is not None and schedule.weekday not in range(7):
        raise Refusal(_("Choose a weekday from 0 for Monday to 6 for Sunday."), code="bad-weekday", field="weekday")
    schedule.time = dt.time(schedule.time.hour, schedule.time.minute, schedule.time.second)
    if not schedule.paused:
        schedule.resumes_on = None
    earliest = [schedule.recurrence.first_after(timezone.now())]
    if schedule.last_on:
        earliest.append(schedule.last_on + DAY)
    if schedule.resumes_on:
        _check_year(schedule.resumes_on, field="resumes_on")
        if schedule.resumes_on < schedule.league.today:
            raise Refusal(_("That day is over. Choose a later one."), code="past-date", field="resumes_on")
        earliest.append(schedule.resumes_on)
    for_good = schedule.paused and not schedule.resumes_on
    schedule.next_on = None if for_good else schedule.recurrence.first_from(max(earliest))
    schedule.save()
    if schedule.next_at:
        keep_schedule.request(schedule.pk, at=schedule.next_at)
    return schedule


def _locked(tournament: Tournament) -> Tournament:
    tournament.league.lock()
    return rows.locked(tournament.league.tournaments.filter(pk=tournament.pk))


def _check_plan(plan: Tournament | Schedule) -> None:
    plan.name = clean_name(plan.name)
    refuse_banned(plan.name, plan.league)
    if plan.games not in range(2, MOST_GAMES + 1, 2):
        message = _("Choose an even number of games from 2 to %(most)d: each start is played from both sides.")
        raise Refusal(message % {"most": MOST_GAMES}, code="bad-games", field="games")
    if plan.top is not None and not 2 <= plan.top <= MOST_ENTRANTS[plan.rules]:
        message = _("This format takes from 2 to %(most)d bots.")
        raise Refusal(message % {"most": MOST_ENTRANTS[plan.rules]}, code="bad-top", field="top")
    if plan.rules is not Format.SWISS:
        plan.swiss_rounds = None
    elif plan.swiss_rounds is not None and not 1 <= plan.swiss_rounds <= swiss.MOST_ROUNDS:
        message = _("A Swiss tournament has from 1 to %(most)d rounds.")
        raise Refusal(message % {"most": swiss.MOST_ROUNDS}, code="bad-rounds", field="swiss_rounds")


def _check_year(when: dt.date, *, field: str) -> None:
    if when.year > LAST_YEAR:
        raise Refusal(_("That is too far ahead. Check the year."), code="too-late", field=field)
