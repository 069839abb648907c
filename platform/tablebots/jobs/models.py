from datetime import datetime, timedelta
from enum import IntEnum
from typing import Self

from django.db import models
from django.db.models.functions import Least
from django.utils import timezone
from django.utils.translation import pgettext_lazy

# So 200 costly jobs can share two workers before any of them is overdue, and goes ahead of a newcomer.
SETBACK_PER_SECOND = timedelta(seconds=100)
LONGEST_SETBACK = timedelta(hours=1)


class Priority(IntEnum):
    URGENT = 0  # Short work that someone is watching, or that the clock set off. It goes before all else.
    NORMAL = 1
    IDLE = 2  # It always has the longest setback.


class Queue(models.TextChoices):
    PHOTOS = "photos", pgettext_lazy("admin", "Photos")
    MATCHES = "matches", pgettext_lazy("admin", "Matches")


class JobQuerySet(models.QuerySet["Job"]):
    def due(self, now: datetime) -> Self:
        """Jobs that a worker may claim: those waiting, and those whose worker's lease ran out."""
        return self.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING], due_at__lte=now)

    def in_turn(self) -> Self:
        return self.order_by(Least("priority", Priority.NORMAL.value), "turn_at", "pk")


class Job(models.Model):
    """Work that is still to do. The row is deleted when it is done."""

    class State(models.TextChoices):
        QUEUED = "queued", pgettext_lazy("admin", "Queued")
        RUNNING = "running", pgettext_lazy("admin", "Running")
        FAILED = "failed", pgettext_lazy("admin", "Failed")

    kind = models.CharField(max_length=50)
    key = models.CharField(max_length=200, blank=True)
    queue = models.CharField(max_length=20, choices=Queue)
    priority = models.SmallIntegerField(help_text="Lower goes first.")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    due_at = models.DateTimeField(help_text="When it may be claimed. While it runs, this is the end of the lease.")
    again_at = models.DateTimeField(null=True, blank=True, help_text="Set if it was asked for while it ran.")
    cost = models.FloatField(default=0, help_text="Processor seconds, expected and used, since it last had a rest.")
    turn_at = models.DateTimeField(default=timezone.now, help_text="Its place in line among the jobs that are due.")
    claim = models.UUIDField(null=True, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = JobQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="one_job_per_kind_and_key")]
        indexes = [models.Index(fields=["queue", "due_at"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}".strip()

    def line_up(self, due: datetime) -> None:
        """Costly work stands in line as if it had been asked for later. That never keeps it from an idle worker."""
        # In whole seconds, so that ordinary jobs go in the order of asking.
        setback = LONGEST_SETBACK if self.priority == Priority.IDLE else SETBACK_PER_SECOND * round(self.cost)
        self.state, self.due_at, self.turn_at = Job.State.QUEUED, due, due + min(setback, LONGEST_SETBACK)


class Pulse(models.Model):
    """When a worker last served a queue."""

    queue = models.CharField(max_length=20, choices=Queue, primary_key=True)
    seen_at = models.DateTimeField()
