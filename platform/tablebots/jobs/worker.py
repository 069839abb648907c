"""What a worker does when the bell rings: claim and run the jobs that are due, until none is."""

import logging
import os
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from tablebots.jobs.celery import ring
from tablebots.jobs.claims import LEASE, Claim, LostClaimError
from tablebots.jobs.kinds import KINDS, Kind
from tablebots.jobs.models import Job, Pulse

logger = logging.getLogger(__name__)

MOST_TRIES = 4
RETRY_DELAY = timedelta(seconds=2)  # Times the number of tries so far.
RENEW_SECONDS = LEASE.total_seconds() / 5
PULSE_INTERVAL = timedelta(seconds=10)


def sweep(queue: str) -> None:
    """Start the periodic jobs that have no row yet, and pick up whatever no ring announced."""
    periodic = {name for name, kind in KINDS.items() if kind.every and kind.queue == queue}
    for name in periodic - set(Job.objects.filter(kind__in=periodic).values_list("kind", flat=True)):
        KINDS[name].request()
    note_pulse(queue)
    work(queue)


def work(queue: str) -> int:
    """Run jobs until none is due, and say how many ran."""
    count = 0
    while claim := claim_next(queue):
        run(claim)
        note_pulse(queue)
        count += 1
    return count


def claim_next(queue: str) -> Claim | None:
    # Kinds that this release doesn't know are left for a worker that does.
    jobs = Job.objects.filter(queue=queue, kind__in=KINDS).order_by("priority", "due_at", "pk")
    while due := list(jobs.due(timezone.now())[:2]):
        if claim := Claim.take(due[0], every=KINDS[due[0].kind].every):
            if len(due) > 1:
                ring(queue)  # There is work for a second worker too.
            return claim
    return None


def run(claim: Claim) -> None:
    kind = KINDS[claim.job.kind]
    try:
        if claim.tries > MOST_TRIES:
            _give_up(kind, claim, "The worker died or ran out of time on the last try.")
        else:
            _attempt(kind, claim)
    except LostClaimError:
        logger.warning("%s was taken over by another worker", claim.job)


def note_pulse(queue: str) -> None:
    now = timezone.now()
    if not Pulse.objects.filter(queue=queue, seen_at__gt=now - PULSE_INTERVAL).exists():
        Pulse.objects.update_or_create(queue=queue, defaults={"seen_at": now})


def _attempt(kind: Kind, claim: Claim) -> None:
    started = time.monotonic()
    try:
        with _lease_kept(claim, kind.seconds):
            kind.run(claim)
            if not claim.finished:
                with claim.finish():
                    pass
    except LostClaimError:
        raise
    except Exception:
        logger.exception("%s failed on try %d of %d", claim.job, claim.tries, MOST_TRIES)
        if claim.tries < MOST_TRIES:
            claim.retry(error=traceback.format_exc(), after=RETRY_DELAY * claim.tries)
        else:
            _give_up(kind, claim, traceback.format_exc())
    else:
        logger.log(
            logging.DEBUG if kind.every else logging.INFO, "%s took %.2f s", claim.job, time.monotonic() - started
        )


def _give_up(kind: Kind, claim: Claim, error: str) -> None:
    logger.error("%s is given up after %d tries", claim.job, MOST_TRIES)
    with claim.give_up(error=error):
        if kind.on_give_up:
            kind.on_give_up(claim.key)


@contextmanager
def _lease_kept(claim: Claim, seconds: float) -> Iterator[None]:
    """Renew the lease from a thread, which also enforces the time limit."""
    done = threading.Event()
    deadline = time.monotonic() + seconds

    def keep() -> None:
        while not done.wait(RENEW_SECONDS):
            if time.monotonic() > deadline:
                # Native code can't be interrupted. Celery replaces the process, and the lease runs out.
                logger.error("%s passed its limit of %g s", claim.job, seconds)
                os._exit(1)
            with suppress(DatabaseError):
                claim.renew()
            connection.close()

    threading.Thread(target=keep, daemon=True).start()
    try:
        yield
    finally:
        done.set()
