"""Declaring a kind of work, and asking for it.

@job("read-photo", queue=Queue.PHOTOS, seconds=60)
def read_version(claim: Claim) -> None:
    reading = ...             # the slow part, outside any transaction
    with claim.finish():      # commits only if this worker still holds the job
        ...

read_version.request(version.pk)
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from functools import partial

from django.db import IntegrityError, transaction
from django.utils import timezone

from tablebots.jobs.celery import ring
from tablebots.jobs.claims import Claim
from tablebots.jobs.models import Job, Queue


class Priority(IntEnum):
    URGENT = 0  # Short work that someone is watching, or that the clock set off.
    NORMAL = 1
    IDLE = 2


@dataclass(frozen=True)
class Kind:
    name: str
    run: Callable[[Claim], None]
    queue: Queue
    seconds: float
    priority: Priority
    every: timedelta | None
    on_give_up: Callable[[str], None] | None

    def request(self, key: object = "", *, at: datetime | None = None) -> None:
        """See that this work runs at least once after the caller's transaction commits, by `at` or at once.

        It locks the job's row until then, so call it after taking other locks: workers take them in that order.
        """
        now = timezone.now()
        due = at or now
        with transaction.atomic():
            row, created = self._locked_row(str(key), due)
            if row.state == Job.State.RUNNING:
                row.again_at = min(due, row.again_at or due)
            elif row.state == Job.State.FAILED:
                row.state, row.tries, row.due_at = Job.State.QUEUED, 0, due
            else:
                row.due_at = min(due, row.due_at)
            if not created:
                row.save()
            if due <= now:
                transaction.on_commit(partial(ring, self.queue))

    def find(self, key: object = "") -> Job | None:
        """The work that is queued, running or given up under this key."""
        return Job.objects.filter(kind=self.name, key=str(key)).first()

    def _locked_row(self, key: str, due: datetime) -> tuple[Job, bool]:
        new = {"queue": self.queue, "priority": self.priority, "due_at": due}
        fetch = partial(Job.objects.select_for_update().get_or_create, kind=self.name, key=key, defaults=new)
        try:
            return fetch()
        except IntegrityError:
            return fetch()  # A rival made the row first, and a worker has already finished it.


KINDS: dict[str, Kind] = {}


def job(
    name: str,
    *,
    seconds: float,
    queue: Queue = Queue.MATCHES,
    priority: Priority = Priority.NORMAL,
    every: timedelta | None = None,
    on_give_up: Callable[[str], None] | None = None,
) -> Callable[[Callable[[Claim], None]], Kind]:
    """Declare a kind of work, in an app's `jobs` module. Its name is stored in rows, so it must not change.

    Past `seconds`, the worker's process ends itself. With `every`, it runs that often without being asked.
    `on_give_up` gets the key, inside the transaction that marks the job as failed.
    """

    def declare(run: Callable[[Claim], None]) -> Kind:
        KINDS[name] = Kind(name, run, queue, seconds, priority, every, on_give_up)
        return KINDS[name]

    return declare
