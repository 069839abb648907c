"""How much work each queue has right now."""

from collections import Counter
from dataclasses import dataclass

from django.utils import timezone

from tablebots.jobs.kinds import KINDS
from tablebots.jobs.models import Job, Queue


@dataclass(frozen=True)
class Demand:
    running: int
    waiting: int
    """Due, and without a worker. Housekeeping isn't counted, as nobody waits for it."""


def demands() -> dict[Queue, Demand]:
    now = timezone.now()
    asked_for = [name for name, kind in KINDS.items() if not kind.every]
    running = Counter(Job.objects.filter(state=Job.State.RUNNING, due_at__gt=now).values_list("queue", flat=True))
    waiting = Counter(Job.objects.due(now).filter(kind__in=asked_for).values_list("queue", flat=True))
    return {queue: Demand(running[queue], waiting[queue]) for queue in Queue}
