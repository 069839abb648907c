"""Keeps the Celery workers, beat and any further web processes running."""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db import connection

from tablebots.jobs.celery import NICENESS_VARIABLE

logger = logging.getLogger(__name__)

RESTART_SECONDS = 2  # The least time between two starts of one child.
GRACE_SECONDS = 2  # After this, a job is cut off; its lease brings it back at the next start.
MOST_PROCESSES = 4  # Of one kind. With their threads, they stay well within PostgreSQL's 100 connections.
WORKER_NICENESS = 10  # On Linux, a page then gets nine tenths of a core that it shares with a worker.
CELERY = ["celery", "--quiet", "--app", "tablebots.site.celery"]


def worker_command(queue: str, concurrency: int) -> list[str]:
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    return [*CELERY, "worker", "--queues", queue, "--hostname", f"{queue}@%h", f"--concurrency={concurrency}", *alone]


class Child:
    def __init__(
        self,
        name: str,
        command: list[str],
        *,
        shared_files: tuple[int, ...] = (),
        niceness: int = 0,
        stop_signal: signal.Signals = signal.SIGTERM,
    ) -> None:
        self.name = name
        self.command = command
        self.shared_files = shared_files
        self.niceness = niceness
        self.stop_signal = stop_signal
        self._start()

    def _start(self) -> None:
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tablebots.site.serving.tether", *self.command],
            cwd=settings.DATA_DIR,  # Celery imports from here first, so a user's own robots.py must not be here.
            pass_fds=self.shared_files,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,  # Only banners: the log goes to standard error.
            # Celery warns about running as root because of pickle, which these workers don't accept.
            env={"C_FORCE_ROOT": "1", "PYTHONWARNINGS": "ignore:::celery.platforms", **os.environ}
            | {NICENESS_VARIABLE: str(self.niceness)},
            process_group=0,  # Not a session: Linux shares the cores evenly between those, however nice they are.
        )

    def revive(self) -> None:
        if self.process.poll() is not None and time.monotonic() - self.started > RESTART_SECONDS:
            logger.warning("%s ended with status %s, and is started again", self.name, self.process.returncode)
            self.kill()
            self._start()

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()


def usable_cores() -> int:
    return min(os.cpu_count() or 1, MOST_PROCESSES)


def web_processes() -> int:
    """A visitor stays with one process, which has one core at most. With two to a core, none idles while pages wait."""
    return min(2 * usable_cores(), MOST_PROCESSES)


def start_more_web(listener: socket.socket) -> Iterator[Child]:
    """An embedded site's few users need only the first."""
    if connection.vendor == "postgresql":
        for _ in range(web_processes() - 1):
            command = ["tablebots.site.serving.web", str(listener.fileno())]
            yield Child("A web process", command, shared_files=(listener.fileno(),))


def start_workers() -> Iterator[Child]:
    """On a server, pages come first. An embedded site shares a laptop, whose other programs must not."""
    niceness = WORKER_NICENESS if connection.vendor == "postgresql" else 0
    # The reader is loaded before the pool forks, so that the first photo doesn't wait for it.
    yield Child("The photo worker", [*worker_command("photos", 2), "--include=vision.reader"], niceness=niceness)
    yield Child("The match worker", worker_command("matches", max(2, usable_cores())), niceness=niceness)
    # Beat has nothing to save, and Celery's handler of SIGTERM raises if it runs while the scheduler is being made.
    yield Child("Beat", [*CELERY, "beat"], stop_signal=signal.SIGKILL)


def stop_children(children: list[Child]) -> None:
    for child in children:
        child.process.send_signal(child.stop_signal)
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(max(0, deadline - time.monotonic()))
        child.kill()
