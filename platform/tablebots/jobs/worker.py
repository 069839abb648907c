"""What a worker does when the bell rings: claim and run the jobs that are due, until none is."""

import logging
import math
import os
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.utils import timezone

from tablebots import system
from tablebots.jobs.celery import ring
from tablebots.jobs.claims import LEASE, Claim, LostClaimError
from tablebots.jobs.kinds import KINDS, Kind
from tablebots.jobs.models import Job, JobQuerySet, Pulse
from tablebots.jobs.outages import outage_behind

logger = logging.getLogger(__name__)

MOST_TRIES = 4
RETRY_DELAY = timedelta(seconds=2)  # Times the number of tries so far.
OUTAGE_DELAY = timedelta(seconds=10)
TURN_SECONDS = 5  # Celery can stop or replace a process only between two tasks.
RENEW_SECONDS = LEASE.total_seconds() / 5
PULSE_INTERVAL = timedelta(seconds=10)
BACKSTOP = 20  # A job that hangs uses no processor time, so it also ends after this many times its limit by the clock.


def sweep(queue: str) -> None:
    """Start the periodic jobs that have no row yet, and pick up whatever no ring announced."""
    periodic = {name for name, kind in KINDS.items() if kind.every and kind.queue == queue}
    for name in periodic - set(Job.objects.filter(kind__in=periodic).values_list("kind", flat=True)):
        KINDS[name].request()
    note_pulse(queue)
    take_turn(queue)


def take_turn(queue: str) -> None:
    """Answer one ring. If work is left after a few seconds, ring again for it."""
    deadline = time.monotonic() + TURN_SECONDS
    if _due(queue)[1:2].exists():
        ring(queue)  # There is work for a second worker too.
    if not work(queue, until=deadline):
        return
    if _due(queue).exists():
        ring(queue)
    else:
        system.return_memory()  # Or an idle worker would hold what its largest photo needed.


def work(queue: str, *, until: float = math.inf) -> int:
    """Run jobs until none is due, or until that moment of the monotonic clock, and say how many ran."""
    count = 0
    while time.monotonic() < until and (claim := claim_next(queue)):
        run(claim)
        note_pulse(queue)
        count += 1
    return count


def claim_next(queue: str) -> Claim | None:
    while job := _due(queue).in_turn().first():
        if claim := Claim.take(job, every=KINDS[job.kind].every):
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


def _due(queue: str) -> JobQuerySet:
    # Kinds that this release doesn't know are left for a worker that does.
    return Job.objects.due(timezone.now()).filter(queue=queue, kind__in=KINDS)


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
    except Exception as error:
        logger.exception("%s failed on try %d of %d", claim.job, claim.tries, MOST_TRIES)
        # An error may quote bytes that the database would refuse.
        story = traceback.format_exc().replace("\0", "\\0").encode(errors="backslashreplace").decode()
        if outage_behind(error):
            claim.retry(error=story, after=OUTAGE_DELAY, counts=False)
        elif claim.tries < MOST_TRIES:
            claim.retry(error=story, after=RETRY_DELAY * claim.tries)
        else:
            _give_up(kind, claim, story)
    else:
        logger.log(
            logging.DEBUG if kind.every else logging.INFO, "%s took %.2f s", claim.job, time.monotonic() - started
        )


def _give_up(kind: Kind, claim: Claim, error: str) -> None:
    logger.error("%s is given up after %d tries", claim.job, MOST_TRIES)
    with claim.give_up(error=error):
        try:
            with transaction.atomic():
                if kind.on_give_up:
                    kind.on_give_up(claim.key)
        except Exception as failure:
            if outage_behind(failure):
                raise
            logger.exception("%s could not be tidied up", claim.job)


@contextmanager
def _lease_kept(claim: Claim, seconds: float) -> Iterator[None]:
    """Renew the lease from a thread, which also enforces the limit. A starved machine is no fault of the job's."""
    done = threading.Event()
    deadline = time.monotonic() + BACKSTOP * seconds

    def keep() -> None:
        while not done.wait(RENEW_SECONDS):
            if claim.seconds_used > seconds or time.monotonic() > deadline:
                # Native code can't be interrupted. The process is replaced, and the lease runs out.
                logger.error("%s passed its limit of %g s", claim.job, seconds)
                os._exit(1)
            with suppress(DatabaseError):
                claim.renew()
                note_pulse(claim.job.queue)
            connection.close()

    keeper = threading.Thread(target=keep, name="lease", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        done.set()
        keeper.join()  # It may be in the middle of a renewal.
