from datetime import timedelta

from django.contrib.admin.models import LogEntry
from django.utils import timezone

from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority, job
from tablebots.site.operations.backups import automatic
from tablebots.site.operations.models import Report

RECORD_LIFE = timedelta(days=90)


@job("forget-moderation", seconds=120, priority=Priority.IDLE, every=timedelta(days=1))
def forget_moderation(claim: Claim) -> None:
    """A closed report may quote a name that was left up, and a stranger's words about it."""
    Report.objects.filter(closed_at__lt=timezone.now() - RECORD_LIFE).delete()
    LogEntry.objects.filter(action_time__lt=timezone.now() - RECORD_LIFE).delete()


@job("forget-backups", seconds=120, priority=Priority.IDLE, every=timedelta(days=1))
def forget_backups(claim: Claim) -> None:
    """A server may not start again for a year. Each start does this too, as the workers may be on other machines."""
    automatic.delete_old()
