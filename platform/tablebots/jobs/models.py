from datetime import datetime
from typing import Self

from django.db import models
from django.utils import timezone


class Queue(models.TextChoices):
    PHOTOS = "photos"
    MATCHES = "matches"


class JobQuerySet(models.QuerySet["Job"]):
    def due(self, now: datetime) -> Self:
        """Jobs that a worker may claim: those waiting, and those whose worker's lease ran out."""
        return self.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING], due_at__lte=now)


class Job(models.Model):
    """Work that is still to do. The row is deleted when it is done."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        FAILED = "failed"

    kind = models.CharField(max_length=50)
    key = models.CharField(max_length=200, blank=True)
    queue = models.CharField(max_length=20, choices=Queue)
    priority = models.SmallIntegerField(help_text="Lower goes first.")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    due_at = models.DateTimeField(help_text="When it may be claimed. While it runs, this is the end of the lease.")
    again_at = models.DateTimeField(null=True, blank=True, help_text="Set if it was asked for while it ran.")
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


class Pulse(models.Model):
    """When a worker last served a queue."""

    queue = models.CharField(max_length=20, choices=Queue, primary_key=True)
    seen_at = models.DateTimeField()
