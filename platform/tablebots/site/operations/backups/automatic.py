"""The backup that a site takes before an upgrade changes its database."""

import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from tablebots.kit.stamps import stamp_of
from tablebots.site.operations.backups.writing import SCRATCH, back_up

LIFE = timedelta(days=30)  # They hold names and photos that have been deleted since.
PREFIX = "before-upgrade-"


def due() -> Path | None:
    """Where to put one, if the site has a database that is about to be migrated.

    The name follows the migrations that are applied. So an upgrade that fails halfway at every start neither fills the
    disk nor replaces the backup from before it.
    """
    executor = MigrationExecutor(connection)
    applied = sorted(set(executor.loader.applied_migrations) & set(executor.loader.graph.nodes))
    if not (applied and executor.migration_plan(executor.loader.graph.leaf_nodes())):
        return None
    return _folder() / f"{PREFIX}{stamp_of(repr(applied))[:8]}.zip"


def take(target: Path) -> None:
    """No migration touches a photo, and a server's may be many times what its own disk can hold."""
    target.parent.mkdir(mode=0o700, exist_ok=True)
    back_up(target, with_photos=connection.vendor == "sqlite")


def delete_old() -> None:
    """Also what a backup left when its process was killed. Files that the host has put there stay."""
    for path in (
        *_folder().glob(f"{PREFIX}*.zip"),
        *_folder().glob(f"{SCRATCH}*"),
        *settings.DATA_DIR.glob(f"{SCRATCH}*"),
    ):
        with suppress(OSError):  # On Windows, it may be open. There is a next time.
            if timezone.now() - datetime.fromtimestamp(path.stat().st_mtime, UTC) > LIFE:
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()


def _folder() -> Path:
    return Path(settings.DATA_DIR, "backups")
