"""Declaring a kind of work, and asking for it.

@job("read-photo", queue=Queue.PHOTOS, seconds=60)
def read_version(claim: Claim) -> None:
    reading = ...             # the slow part, outside any transaction
    with claim.finish():      # commits only if this worker still holds the job
        ...

read_version.request(version.pk)
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.db import IntegrityError, transaction
from django.utils import timezone

from tablebots.jobs.celery import ring
from tablebots.jobs.claims import Claim
from tablebots.jobs.models import Job, Queue
from tablebots.jobs.models import Priority as Priority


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
        with transaction.atomic():
            if self._ask(str(key), at or timezone.now()):
                transaction.on_commit(partial(ring, self.queue))

    def request_each(self, keys: Iterable[object], *, cost: Callable[[str], float]) -> None:
        """`request` for many keys, with one ring at most. Those that are in line already take one query in all.

        `cost` guesses a key's processor seconds, so that costly work stands back even before its first run.
        """
        wanted = {str(key) for key in keys}
        if not wanted:
            return
        with transaction.atomic():
            # Locked, or a worker could start one of them without seeing what the caller has yet to commit.
            rows = Job.objects.filter(kind=self.name, key__in=wanted).select_for_update().order_by("key")
            now = timezone.now()
            found = rows.values_list("key", "state", "due_at")
            in_line = {key for key, state, due in found if state == Job.State.QUEUED and due <= now}
            news = [self._ask(key, now, cost(key)) for key in sorted(wanted - in_line)]
            if any(news):
                transaction.on_commit(partial(ring, self.queue))

    def find(self, key: object = "") -> Job | None:
        """The work that is queued, running or given up under this key."""
        return Job.objects.filter(kind=self.name, key=str(key)).first()

    def _ask(self, key: str, due: datetime, cost: float = 0) -> bool:
        """Say whether that is news to the workers. One that is running the job looks for more when it is done."""
        row, created = self._locked_row(key, due)
        now = timezone.now()
        was_due = not created and row.state == Job.State.QUEUED and row.due_at <= now
        row.cost = max(row.cost, cost)
        if row.state == Job.State.RUNNING:
            row.again_at = min(due, row.again_at or due)
        elif row.state == Job.State.FAILED:
            row.tries = 0
            row.line_up(due)
        else:
            row.line_up(min(due, row.due_at))
        row.save()
        return due <= now and not was_due and row.state == Job.State.QUEUED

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

    Past `seconds` of processor time, the worker's process ends itself. With `every`, it runs that often unasked.
    `on_give_up` gets the key, inside the transaction that marks the job as failed.
    """

    def declare(run: Callable[[Claim], None]) -> Kind:
        KINDS[name] = Kind(name, run, queue, seconds, priority, every, on_give_up)
        return KINDS[name]

    return declare
