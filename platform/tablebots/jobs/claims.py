"""A worker's hold on one job: taken by a conditional update, renewed as a lease, ended in one transaction."""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Self

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from tablebots.jobs.models import Job

LEASE = timedelta(seconds=15)


class LostClaimError(Exception):
    """Another worker has taken the job over, so this one's results must not be written."""


class Claim:
    def __init__(self, job: Job, token: uuid.UUID, every: timedelta | None) -> None:
        self.job = job
        self.key = job.key
        self.tries = job.tries + 1
        self.finished = False
        self._token = token
        self._every = every
        self._began = time.process_time()

    @property
    def seconds_used(self) -> float:
        """Processor time. A worker's process runs one job at a time."""
        return time.process_time() - self._began

    @classmethod
    def take(cls, job: Job, *, every: timedelta | None = None) -> Self | None:
        """Claim the job, unless another worker got there first."""
        token, now = uuid.uuid4(), timezone.now()
        unchanged = Job.objects.due(now).filter(pk=job.pk, claim=job.claim, tries=job.tries)
        taken = unchanged.update(state=Job.State.RUNNING, claim=token, due_at=now + LEASE, tries=F("tries") + 1)
        return cls(job, token, every) if taken else None

    def renew(self) -> None:
        self._held().update(due_at=timezone.now() + LEASE)

    def report(self, progress: float) -> None:
        """Record how much is done, from 0 to 1, for a page to show."""
        self._held().update(progress=progress)

    @contextmanager
    def finish(self) -> Iterator[None]:
        """The transaction for the job's results. To go on later, request the same job inside it."""
        with transaction.atomic():
            yield
            job = self._lock()
            if again := self._next_run(job):
                self._release(job, due=again, tries=0, error="")
            else:
                job.delete()
        self.finished = True

    def retry(self, *, error: str, after: timedelta, counts: bool = True) -> None:
        """Put the job back. A try that failed through no fault of the work's doesn't count."""
        with transaction.atomic():
            job, due = self._lock(), timezone.now() + after
            tries = self.tries if counts else self.tries - 1
            self._release(job, due=min(due, job.again_at or due), error=error, tries=tries)

    @contextmanager
    def give_up(self, *, error: str) -> Iterator[None]:
        """The transaction that marks the job as failed. Work that was asked for anew starts afresh."""
        with transaction.atomic():
            yield
            if again := self._next_run(job := self._lock()):
                self._release(job, due=again, tries=0, error=error)
            else:
                self._held().update(state=Job.State.FAILED, claim=None, progress=0, error=error)

    def _held(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, claim=self._token)

    def _lock(self) -> Job:
        if job := self._held().select_for_update().first():
            return job
        raise LostClaimError(str(self.job))

    def _next_run(self, job: Job) -> datetime | None:
        return job.again_at or (timezone.now() + self._every if self._every else None)

    def _release(self, job: Job, *, due: datetime, tries: int, error: str) -> None:
        """Needs the row's lock. A job that goes straight on carries its cost along."""
        job.cost = job.cost + self.seconds_used if due <= timezone.now() else 0
        job.claim, job.again_at, job.progress, job.tries, job.error = None, None, 0, tries, error
        job.line_up(due)
        job.save()
