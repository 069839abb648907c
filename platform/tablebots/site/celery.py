"""The entry point for workers and beat: `celery -A tablebots.site.celery …`.

`serve` runs it as a module, with `worker QUEUE [MODULE…]`, since Celery's command line would cost each worker 14 MB.
"""

import os
import socket
import sys

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tablebots.site.settings")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Each core has a process of its own already.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # They load every page, for which a worker has no use.

from tablebots.jobs.celery import app

__all__ = ["app"]


def work_alone(queue: str, *preloaded: str) -> None:
    """Windows can't fork, and Celery's pool would cost a process more. So this is one process, with one job at once."""
    alone = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    name = f"{queue}@{socket.gethostname()}"
    worker = app.Worker(
        hostname=name, queues=[queue], include=list(preloaded), pool_cls="solo", concurrency=1, quiet=True, **alone
    )
    worker.start()
    sys.exit(worker.exitcode)


if __name__ == "__main__":
    work_alone(*sys.argv[2:])
