"""Housekeeping for the apps that lie beside the job queue, and so can't use it."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from tablebots.accounts.models import Usage, Visitor
from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority, job


@job("forget-expired", seconds=120, priority=Priority.IDLE, every=timedelta(hours=1))
def forget_expired(claim: Claim) -> None:
    Usage.objects.filter(resets_at__lt=timezone.now()).delete()
    Visitor.objects.filter(seen_at__lt=timezone.now() - Visitor.LIFE).delete()
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
