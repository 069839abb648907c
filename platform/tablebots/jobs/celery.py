"""The Celery app. Its messages name a queue and carry nothing else, so losing or repeating one does no harm."""

import logging
import os

from celery import Celery
from celery.signals import worker_process_init

from tablebots import system

logger = logging.getLogger(__name__)

NICENESS_VARIABLE = "TABLEBOTS_WORKER_NICENESS"  # How `serve` tells its workers.

app = Celery("tablebots")
app.config_from_object("django.conf:settings", namespace="CELERY")


@worker_process_init.connect
def give_way(**_signal: object) -> None:
    """Only now that all is loaded: on a busy machine, a process that gave way from the start would take minutes."""
    if niceness := int(os.environ.get(NICENESS_VARIABLE, "0")):
        system.give_way(niceness)


@app.task(name="tablebots.work")
def work(queue: str) -> None:
    from tablebots.jobs import worker  # Models can't be imported until Django is set up.

    worker.take_turn(queue)


@app.task(name="tablebots.sweep")
def sweep(queue: str) -> None:
    from tablebots.jobs import worker

    worker.sweep(queue)


def ring(queue: str) -> None:
    """Tell a worker that there is work. If the broker is down, a later sweep finds the work instead."""
    try:
        work.apply_async((str(queue),), queue=str(queue), retry=False)
    except Exception as error:
        logger.warning("Could not reach the broker, so the %s queue waits for a sweep: %s", queue, error)
