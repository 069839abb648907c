"""Turns at work that takes much memory, among all the processes that share a data folder."""

import math
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from time import monotonic, sleep

from django.conf import settings

from tablebots import system

DESKS = min(max(os.cpu_count() or 1, 2), 4)  # One for each core. Work at one may take about 400 MB.
LOOK_SECONDS = 0.01
LONG_SECONDS = 0.2  # Shorter work can't have used much memory.


class NoDeskError(Exception):
    pass


@contextmanager
def desks(count: int, *, seconds: float = math.inf) -> Iterator[None]:
    """Wait so long for so many desks. Each is a locked file, so a process that is killed gives up its own."""
    deadline = monotonic() + seconds
    with ExitStack() as taken:
        # Only the next in line may take any. Or two could each hold half, and whoever had just left would get back in.
        with _lock_one(["next"], deadline):
            for _ in range(count):
                taken.enter_context(_lock_one([str(number) for number in range(DESKS)], deadline))
        began = monotonic()
        try:
            yield
        finally:
            if monotonic() - began > LONG_SECONDS:
                system.return_memory()  # Or each process in turn would keep as much as it ever used.


@contextmanager
def _lock_one(names: Sequence[str], deadline: float) -> Iterator[None]:
    from filelock import FileLock, Timeout  # Here, as every worker imports this module and few come this way.

    locks = [FileLock(settings.DATA_DIR / "desks" / name, blocking=False) for name in names]
    while True:
        for lock in locks:
            try:
                taken = lock.acquire()
            except Timeout:
                continue
            with taken:
                yield
            return
        if monotonic() > deadline:
            raise NoDeskError
        sleep(LOOK_SECONDS)
