"""The entry point for workers and beat: `celery -A tablebots.site.celery …`."""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tablebots.site.settings")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Each core has a process of its own already.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # They load every page, for which a worker has no use.

from tablebots.jobs.celery import app

__all__ = ["app"]
