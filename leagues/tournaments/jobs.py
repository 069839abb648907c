"""The tournaments' background work. Each job re-checks the time and the state, so any of them can run twice."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from leagues.models import League
from leagues.services.entries import ranked_entries
from leagues.tournaments import running
from leagues.tournaments.models import SUMMIT_CUP_IDS, Schedule, Tournament
from robots.engine import Weight
from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority, job
from tablebots.kit import rows

LADDER_POLL = timedelta(seconds=0.5)
SCHEDULE_RETRY = timedelta(minutes=5)


def _call_off(key: str) -> None:
    if tournament := running.locked(key):
        running.cancel(tournament, failed=True)


@job("start-tournament", seconds=60, priority=Priority.URGENT, on_give_up=_call_off)
def start_tournament(claim: Claim) -> None:
    """Urgent, so that a start is on time however much play is queued."""
    with claim.finish():
        tournament = running.locked(claim.key)
        if tournament is None or tournament.status != Tournament.Status.SCHEDULED:
            return
        if not tournament.is_due:
            start_tournament.request(tournament.pk, at=tournament.starts_at)
            return
        running.start_if_ready(tournament)
        play_tournament.request(tournament.pk)
        if tournament.status == Tournament.Status.SCHEDULED:
            start_tournament.request(tournament.pk, at=tournament.starts_at + running.LADDER_WAIT)


@job("play-tournament", seconds=120, on_give_up=_call_off)
def play_tournament(claim: Claim) -> None:
    """One chunk of matches. Then it goes to the back of the queue, to take turns with ladders and other events."""
    tournament = Tournament.objects.filter(pk=claim.key).first()
    outcomes = running.play_some(tournament) if tournament else {}
    with claim.finish():
        if (tournament := running.locked(claim.key)) is None:
            return
        running.start_if_ready(tournament)  # It was queued behind the ladder's work, which may be done now.
        running.record(tournament, outcomes)
        if tournament.status == Tournament.Status.RUNNING:
            play_tournament.request(tournament.pk)
        elif tournament.status == Tournament.Status.SCHEDULED:
            play_tournament.request(tournament.pk, at=timezone.now() + LADDER_POLL)


def _try_later(key: str) -> None:
    keep_schedule.request(key, at=timezone.now() + SCHEDULE_RETRY)


@job("keep-schedule", seconds=60, priority=Priority.URGENT, on_give_up=_try_later)
def keep_schedule(claim: Claim) -> None:
    with claim.finish():
        hold_if_due(claim.key)


@transaction.atomic
def hold_if_due(id: object) -> None:
    """Set up one tournament for the latest date that is due, if any is, and ask to be called for the next."""
    schedules = Schedule.objects.filter(pk=str(id))
    rows.locked_or_none(League.objects.filter(pk__in=schedules.values("league")))
    schedule, now = schedules.select_related("league").first(), timezone.now()
    if schedule is None or schedule.next_at is None:
        return
    if schedule.next_at <= now:
        schedule.last_on, schedule.next_on = schedule.recurrence.latest_by(now), schedule.recurrence.first_after(now)
        schedule.paused, schedule.resumes_on = False, None
        schedule.save()
        if not _is_an_empty_cup(schedule):
            tournament = schedule.tournaments.create(
                league=schedule.league, occurs_on=schedule.last_on, starts_at=now, **schedule.plan
            )
            start_tournament.request(tournament.pk)
    keep_schedule.request(schedule.pk, at=schedule.next_at)


def _is_an_empty_cup(schedule: Schedule) -> bool:
    """Nobody asked for The Summit's cups, so one without a match isn't held. An organiser's event always is."""
    if schedule.pk not in SUMMIT_CUP_IDS.values():
        return False
    return len(ranked_entries(schedule.league, most=schedule.most_entrants, weight=Weight(schedule.weight))) < 2
