from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.utils import timezone

from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority, job


@job("forget-wrong-logins", seconds=120, priority=Priority.IDLE, every=timedelta(hours=1))
def forget_wrong_logins(claim: Claim) -> None:
    """Axes clears them only when someone next logs in, and they hold a name and a network address."""
    AccessAttempt.objects.filter(attempt_time__lt=timezone.now() - settings.AXES_COOLOFF_TIME).delete()
