"""A process that `serve` starts, starts again if it dies, and stops."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from django.conf import settings

from tablebots import system
from tablebots.jobs.celery import NICENESS_VARIABLE

logger = logging.getLogger(__name__)

RESTART_SECONDS = 2  # The least time between two starts of one child.
GRACE_SECONDS = 2  # After this, a job is cut off; its lease brings it back at the next start.


class Child:
    def __init__(self, name: str, command: list[str], *, shared_files: tuple[int, ...] = (), niceness: int = 0) -> None:
        self.name = name
        self.command = command
        self.shared_files = shared_files
        self.niceness = niceness
        self._start()

    def _start(self) -> None:
        self.started = time.monotonic()
        self._family = system.Family(
            [sys.executable, "-m", "tablebots.site.serving.tether", *self.command],
            cwd=settings.DATA_DIR,  # Celery imports from here first, so a user's own robots.py must not be here.
            pass_fds=self.shared_files,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,  # Only banners: the log goes to standard error.
            # Celery warns about running as root because of pickle, which these workers don't accept.
            env={"C_FORCE_ROOT": "1", "PYTHONWARNINGS": "ignore:::celery.platforms", **os.environ}
            | {NICENESS_VARIABLE: str(self.niceness)},
        )
        self.process = self._family.process

    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def revive(self) -> None:
        if self.has_ended() and time.monotonic() - self.started > RESTART_SECONDS:
            logger.warning("%s ended with status %s, and is started again", self.name, self.process.returncode)
            self.kill()
            self._start()

    def ask_to_stop(self) -> None:
        """It finishes what it is doing first."""
        if self.process.stdin:
            with suppress(OSError, ValueError):  # It has ended already.
                self.process.stdin.write(b".")

    def kill(self) -> None:
        self._family.kill()
        if self.process.stdin:
            self.process.stdin.close()
        self.process.wait()


def stop_children(children: Sequence[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(max(0, deadline - time.monotonic()))
        child.kill()
