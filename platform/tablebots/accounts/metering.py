"""Keeps the simulator's sums from crowding out the rest of the site.

One spender's requests take turns, so a burst overdraws the quota by at most one request for each web process.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tablebots.accounts.models import User
from tablebots.accounts.quotas import SIMULATOR_SECONDS, Rate
from tablebots.kit.desks import NoDeskError, desks
from tablebots.kit.refusals import Refusal

BUSY = "simulator-busy"
MOST_THREADS = 4  # Working or waiting in one web process, which has 8.
MOST_THREADS_EACH = 2  # For one player or address: one working, and one waiting its turn.
MOST_WORKING = 2  # Of those threads. More would only share the GIL.
LONGEST_WAIT_SECONDS = 5  # For a desk. A page gives up after 10.
LEAST_CHARGE = 0.01  # Seconds, so that cheap requests have a limit too.


@dataclass
class _Line:
    turn: threading.Lock = field(default_factory=threading.Lock)
    length: int = 0


_lines: dict[User | str, _Line] = {}
_door = threading.Lock()
_working = threading.Semaphore(MOST_WORKING)


@contextmanager
def charged(who: User | str, rate: Rate = SIMULATOR_SECONDS) -> Iterator[None]:
    """Count the CPU time of work that is always short."""
    rate.check(who)
    started = time.thread_time()
    try:
        yield
    finally:
        rate.record(who, max(time.thread_time() - started, LEAST_CHARGE))


@contextmanager
def metered(who: User | str, rate: Rate = SIMULATOR_SECONDS) -> Iterator[None]:
    """For work that may take seconds. One spender's requests take turns, so each sees what the last one cost."""
    with _door:
        line = _lines.get(who) or _Line()
        if line.length >= MOST_THREADS_EACH or sum(other.length for other in _lines.values()) >= MOST_THREADS:
            raise _busy()
        line.length += 1
        _lines[who] = line
    try:
        with line.turn, _working, desks(1, seconds=LONGEST_WAIT_SECONDS), charged(who, rate):
            yield
    except NoDeskError:
        raise _busy() from None
    finally:
        with _door:
            line.length -= 1
            if not line.length:
                del _lines[who]


def _busy() -> Refusal:
    return Refusal(_("The simulator is busy. Try again in a moment."), code=BUSY, status=429)
