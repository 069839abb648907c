"""The figures on the admin's first page."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from statistics import median

from django.db.models import Count, Min, Q
from django.utils import timezone

from tablebots.bots.models import BotVersion
from tablebots.jobs.models import Job, Pulse, Queue

PERIODS = (1, 30)  # Days.
LATEST_READINGS = 1000  # Enough for a median and the commonest problems, and quick to fetch.


@dataclass(frozen=True)
class QueueFigures:
    name: str
    waiting: int
    running: int
    failed: int
    longest_wait: float | None  # Seconds since the oldest waiting job fell due.
    silence: float | None  # Seconds since a worker was heard from.


@dataclass(frozen=True)
class ReadFigures:
    days: int
    counts: dict[str, int]  # By status.
    median_seconds: float | None  # From upload to outcome.
    problems: list[tuple[str, int]]


def queue_figures(queue: Queue) -> QueueFigures:
    now = timezone.now()
    waiting = Q(due_at__lte=now) & ~Q(state=Job.State.FAILED)
    found = Job.objects.filter(queue=queue).aggregate(
        waiting=Count("pk", filter=waiting),
        running=Count("pk", filter=Q(state=Job.State.RUNNING, due_at__gt=now)),
        failed=Count("pk", filter=Q(state=Job.State.FAILED)),
        oldest=Min("due_at", filter=waiting),
    )
    oldest, pulse = found.pop("oldest"), Pulse.objects.filter(queue=queue).first()
    return QueueFigures(
        str(queue.label),
        longest_wait=(now - oldest).total_seconds() if oldest else None,
        silence=(now - pulse.seen_at).total_seconds() if pulse else None,
        **found,
    )


def read_figures(days: int) -> ReadFigures:
    photos = BotVersion.objects.filter(source=BotVersion.Source.PHOTO, created_at__gt=timezone.now() - timedelta(days))
    counts = dict.fromkeys(BotVersion.Status.values, 0) | dict(photos.values_list("status").annotate(Count("pk")))
    latest = photos.order_by("-created_at").values_list("created_at", "read_at", "problems")[:LATEST_READINGS]
    seconds = [(read - sent).total_seconds() for sent, read, _ in latest if read]
    codes = Counter(code for _, _, problems in latest for code in {problem["code"] for problem in problems})
    return ReadFigures(days, counts, median(seconds) if seconds else None, codes.most_common(4))
