from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.utils import timezone

from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority, job
from tablebots.site.privacy import scrubbing

LOG_RETRY = timedelta(seconds=2)


@job("forget-wrong-logins", seconds=120, priority=Priority.IDLE, every=timedelta(hours=1))
def forget_wrong_logins(claim: Claim) -> None:
    """Axes clears them only when someone next logs in, and they hold a name and a network address."""
    AccessAttempt.objects.filter(attempt_time__lt=timezone.now() - settings.AXES_COOLOFF_TIME).delete()


@job("scrub-names", seconds=600, priority=Priority.URGENT)
def scrub_names(claim: Claim) -> None:
    if scrubbing.is_needed():  # The job may have come from SQLite in a backup.
        scrubbing.rewrite_tables_of_names()
        empty_log.request()


@job("empty-log", seconds=120, priority=Priority.URGENT, every=timedelta(minutes=1))
def empty_log(claim: Claim) -> None:
    """It also runs unasked, for whatever else has been deleted or overwritten."""
    if scrubbing.is_needed() and not scrubbing.empty_log():
        empty_log.request(at=timezone.now() + LOG_RETRY)
