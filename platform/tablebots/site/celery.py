"""The entry point for workers and beat: `celery -A tablebots.site.celery …`."""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tablebots.site.settings")

from tablebots.jobs.celery import app

__all__ = ["app"]
