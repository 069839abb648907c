"""Keeps the Celery workers, beat and any further web processes running."""

import logging
import os
import socket
import threading
import time
from contextlib import suppress
from functools import partial

from celery import beat
from django.db import Error as DatabaseError
from django.db import connection

from tablebots import system
from tablebots.jobs.celery import app
from tablebots.jobs.demand import demands
from tablebots.jobs.models import Queue
from tablebots.site.serving.children import RESTART_SECONDS, Child, stop_children
from tablebots.site.serving.crews import Crew

logger = logging.getLogger(__name__)

MOST_PROCESSES = 4  # Of one kind. With their threads, they stay well within PostgreSQL's 100 connections.
# On Linux, a page then gets nine tenths of a core that it shares with a worker. SCHED_IDLE would halve the pages' worst
# waits, but on a full machine it could starve a job past its lease.
WORKER_NICENESS = 10
PHOTO_WORKERS = 2  # A large photo can take 800 MB.


def usable_cores() -> int:
    return min(os.cpu_count() or 1, MOST_PROCESSES)


def web_processes() -> int:
    """A visitor stays with one process, which has one core at most. With two to a core, none idles while pages wait."""
    return min(2 * usable_cores(), MOST_PROCESSES)


class Supervisor:
    """On a server, pages come first and every process stays. An embedded site shares a laptop, and keeps few."""

    def __init__(self) -> None:
        self._on_server = connection.vendor == "postgresql"
        self._crews: dict[Queue, Crew] = {}
        self._more_web: list[Child] = []
        self._stopping = threading.Event()
        self._rest_until = 0.0

    def start_workers(self) -> None:
        # The reader is loaded at the start, so that the first photo doesn't wait for it.
        self._start_crew(Queue.PHOTOS, "A photo worker", PHOTO_WORKERS, "vision.reader")
        self._start_crew(Queue.MATCHES, "A match worker", max(2, usable_cores()))
        threading.Thread(target=self._beat, name="beat", daemon=True).start()

    def start_more_web(self, listener: socket.socket) -> None:
        if self._on_server and system.SHARES_SOCKETS:
            command = ["tablebots.site.serving.web", str(listener.fileno())]
            for _ in range(web_processes() - 1):
                self._more_web.append(Child("A web process", command, shared_files=(listener.fileno(),)))

    def tend(self) -> None:
        """Call this a few times a second."""
        if time.monotonic() < self._rest_until:
            return
        try:
            self._tend()
        except OSError as error:  # A laptop that is short of memory must not lose its pages too.
            logger.error("A process could not be started, and is tried again: %s", error)
            self._rest_until = time.monotonic() + RESTART_SECONDS

    def _tend(self) -> None:
        for child in self._more_web:
            child.revive()
        for crew in self._crews.values():
            crew.revive()
        if self._crews and not self._on_server:
            with suppress(DatabaseError):  # The pages and the workers report that.
                for queue, demand in demands().items():
                    self._crews[queue].fit(demand, time.monotonic())

    def stop(self) -> None:
        self._stopping.set()
        workers = [worker for crew in self._crews.values() for worker in crew.workers + crew.leaving]
        stop_children(workers + self._more_web)

    def _start_crew(self, queue: Queue, name: str, most: int, *preloaded: str) -> None:
        niceness = WORKER_NICENESS if self._on_server else 0
        start = partial(Child, name, ["tablebots.site.celery", "worker", queue.value, *preloaded], niceness=niceness)
        self._crews[queue] = Crew(start, least=most if self._on_server else 1, most=most)

    def _beat(self) -> None:
        """Beat only rings, which is not worth a process."""
        scheduler, pause = beat.Scheduler(app), 0.0
        while not self._stopping.wait(pause):
            try:
                pause = scheduler.tick()
            except Exception:
                logger.exception("Beat failed, and goes on")
                pause = RESTART_SECONDS
