"""Diagnosing pupils' work, so that neither their requests nor the status board's polls have to."""

from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction

from leagues.models import Membership
from leagues.teaching.mistakes import diagnosing
from leagues.teaching.models import Diagnosis, OwnMission
from leagues.teaching.shelf import missions_for
from tablebots.accounts.models import User
from tablebots.bots.models import Bot, BotVersion
from tablebots.bots.news import on_new_work
from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority, job
from tablebots.kit import rows
from tablebots.missions.models import Attempt

CHUNK_SECONDS = 1


@on_new_work
def ask_for_diagnosis(player: User) -> None:
    if player.is_pupil:
        diagnose.request(player.pk)


@job("diagnose", seconds=120, priority=Priority.IDLE)
def diagnose(claim: Claim) -> None:
    """One chunk of one pupil's work, the newest first. Its key is the account's id.

    A bot takes longer to diagnose than to rank, and it is the ladder that a class is waiting for.
    """
    pupils = Membership.objects.filter(user__is_pupil=True).select_related("user", "league")
    pupil = pupils.filter(user=int(claim.key)).first()
    for diagnosis in _diagnoses(pupil) if pupil else ():
        _keep(diagnosis)
        if claim.seconds_used > CHUNK_SECONDS:
            with claim.finish():
                diagnose.request(claim.key)
            return


def _diagnoses(pupil: Membership) -> Iterator[Diagnosis]:
    attempts = diagnosing.waiting_attempts().filter(progress__owner=pupil.user).select_related("progress")
    versions = diagnosing.waiting_versions().filter(bot__owner=pupil.user).select_related("bot")
    work: list[Attempt | BotVersion] = [*attempts, *versions]
    missions = missions_for(pupil.league)
    for one in sorted(work, key=lambda one: one.made_at if isinstance(one, Attempt) else one.created_at, reverse=True):
        if isinstance(one, Attempt):
            yield diagnosing.of_attempt(pupil, one, missions.get(one.progress.mission))
        else:
            yield diagnosing.of_version(pupil, one)


@transaction.atomic
def _keep(diagnosis: Diagnosis) -> None:
    """Unless the work has gone, or another worker was first. It waits for the locks of whoever may be deleting it."""
    if not rows.locked_or_none(User.objects.filter(pk=diagnosis.pupil.user_id)):
        return
    if diagnosis.version:
        rows.locked_or_none(Bot.objects.filter(pk=diagnosis.version.bot_id))
        waiting = diagnosing.waiting_versions().filter(pk=diagnosis.version.pk).exists()
    else:
        assert diagnosis.attempt
        rows.locked_or_none(OwnMission.objects.filter(slug=diagnosis.mission))
        waiting = diagnosing.waiting_attempts().filter(pk=diagnosis.attempt.pk).exists()
    if waiting:
        diagnosis.save()


@job("find-undiagnosed", seconds=120, priority=Priority.IDLE, every=timedelta(hours=1))
def find_undiagnosed(claim: Claim) -> None:
    """Work that was never announced: from before an upgrade, or from before its maker signed in."""
    by_attempt = diagnosing.waiting_attempts().order_by().values_list("progress__owner", flat=True).distinct()
    for player in {*by_attempt, *diagnosing.waiting_versions().values_list("bot__owner", flat=True)}:
        diagnose.request_each([player], cost=lambda _key: CHUNK_SECONDS)
