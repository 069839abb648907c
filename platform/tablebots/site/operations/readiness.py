"""Whether the site can do its whole job. `/healthz` says only that the web process answers."""

import logging
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.core.cache import cache
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop, pgettext_lazy

from tablebots.bots import photos
from tablebots.jobs.models import Pulse, Queue
from tablebots.jobs.outages import Outage, outage_behind
from tablebots.site.data_folder import has_room

logger = logging.getLogger(__name__)

OK = "ok"
LONGEST_SILENCE = timedelta(seconds=45)  # A worker notes its pulse every 10 s, idle or busy.
WRITE_EVERY_SECONDS = 300  # Anyone can ask, and a bucket's owner pays for each write.
_WROTE = "wrote-to-photo-store"


def _database() -> str:
    Pulse.objects.exists()
    return OK


def _broker() -> str:
    if settings.CELERY_BROKER_URL.startswith("redis"):
        import redis  # It would cost each process of an embedded site 7 MB.

        with redis.Redis.from_url(settings.CELERY_BROKER_URL, socket_timeout=2, socket_connect_timeout=2) as client:
            client.ping()
    else:
        tempfile.TemporaryFile(dir=settings.DATA_DIR / "broker").close()
    return OK


def _photo_store() -> str:
    """A bucket that isn't there says only that it lacks a file, but can't be listed. A key may also be read-only."""
    with suppress(FileNotFoundError):
        default_storage.listdir("probe")
    if not cache.get(_WROTE):
        default_storage.delete(photos.store(photos.UPLOADS, ContentFile(b"probe")))
        cache.set(_WROTE, True, WRITE_EVERY_SECONDS)
    return OK


def _disk() -> str:
    # Translators: It follows "Disk:".
    return OK if has_room(settings.DATA_DIR) else gettext_noop("nearly full")


def _worker(queue: Queue) -> str:
    heard = Pulse.objects.filter(queue=queue, seen_at__gt=timezone.now() - LONGEST_SILENCE).exists()
    # Translators: It follows "Photo worker:". Beat is the program that wakes the workers.
    return OK if heard else gettext_noop("silent, so either it or beat is not running")


CHECKS: dict[str, Callable[[], str]] = {
    "database": _database,
    "broker": _broker,
    "photo-store": _photo_store,
    "disk": _disk,
    "photo-worker": partial(_worker, Queue.PHOTOS),
    "match-worker": partial(_worker, Queue.MATCHES),
}
NAMES = {
    "database": pgettext_lazy("admin", "Database"),
    "broker": pgettext_lazy("admin", "Broker"),
    "photo-store": pgettext_lazy("admin", "Photo store"),
    "disk": pgettext_lazy("admin", "Disk"),
    "photo-worker": pgettext_lazy("admin", "Photo worker"),
    "match-worker": pgettext_lazy("admin", "Match worker"),
}


def findings(parts: Iterable[str] = CHECKS) -> dict[str, str]:
    """For each part, `OK` or what is wrong. Anyone may read this, so the details go to the log."""
    return {part: _finding(part) for part in parts}


def faults() -> list[tuple[str, str]]:
    """Each part that isn't ready, and why, in the reader's language."""
    return [(str(NAMES[part]), gettext(finding)) for part, finding in findings().items() if finding != OK]


def _finding(part: str) -> str:
    try:
        return CHECKS[part]()
    except Exception as error:
        logger.warning("The %s is not ready: %s", part, " ".join(str(error).split()))
        if outage_behind(error) is Outage.FULL_DISK:
            return gettext_noop("the disk is full")
        # Translators: It follows a part of the site, such as "Database:".
        return gettext_noop("out of reach")
