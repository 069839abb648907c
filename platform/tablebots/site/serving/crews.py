"""The workers of one queue. Each holds about 80 MB, so a laptop keeps one, and starts more only while work waits."""

import math
from collections.abc import Callable

from tablebots.jobs.demand import Demand
from tablebots.site.serving.children import Child

PATIENCE_SECONDS = 0.5  # A new worker takes twice as long to start, so a shorter wait is not worth one.
SPARE_SECONDS = 20  # How long a worker stays after it was last needed.


class Crew:
    def __init__(self, start_worker: Callable[[], Child], *, least: int, most: int) -> None:
        self._start_worker = start_worker
        self.least, self.most = least, most
        self.workers = [start_worker() for _ in range(least)]
        self.leaving: list[Child] = []
        self._short_since = math.inf
        self._needed_at = -math.inf

    def revive(self) -> None:
        for worker in self.workers:
            worker.revive()
        for worker in [worker for worker in self.leaving if worker.has_ended()]:
            worker.kill()
            self.leaving.remove(worker)

    def fit(self, demand: Demand, now: float) -> None:
        """Grow or shrink by one worker, if it is time to. `now` is the monotonic clock's."""
        short = demand.waiting and demand.running >= len(self.workers)
        self._short_since = min(self._short_since, now) if short else math.inf
        if demand.running + demand.waiting > self.least:
            self._needed_at = now
        if now - self._short_since >= PATIENCE_SECONDS and len(self.workers) < self.most:
            self.workers.append(self._start_worker())
            self._short_since = math.inf
        elif now - self._needed_at >= SPARE_SECONDS and len(self.workers) > self.least and not demand.running:
            # The oldest goes, and with it the memory that the rush has left it holding.
            self.leaving.append(self.workers.pop(0))
            self.leaving[-1].ask_to_stop()
