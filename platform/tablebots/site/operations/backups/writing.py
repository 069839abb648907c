"""Backing up a site while it runs."""

import json
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from tablebots import system
from tablebots.site.operations.backups import FORMAT, MANIFEST, PHOTOS, SECRET_KEY, BackupError, tables

MOST_SNAPSHOTS = 50
SCRATCH = ".backup-"

Copies = dict[str, Path | None]  # A photo's name in the store, and its copy. None: it was not there.


def dated_name() -> str:
    return f"tablebots-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"


def back_up(target: Path, *, with_photos: bool = True) -> tuple[int, list[str]]:
    """As `write_backup`, to a file that appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=SCRATCH) as scratch:
        (draft := Path(scratch, "draft")).touch(mode=0o600)
        with draft.open("wb") as file:
            outcome = write_backup(file, scratch_in=Path(scratch), with_photos=with_photos)
            file.flush()
            os.fsync(file.fileno())
        system.once_free(lambda: draft.replace(target))  # Only once it is closed: Windows moves no open file.
    return outcome


def write_backup(file: IO[bytes], *, scratch_in: Path, with_photos: bool = True) -> tuple[int, list[str]]:
    """Return how many photos it holds, and the names that the store has lost.

    The rows are those of one instant, but the store has no snapshots: a worker may delete an upload before it is
    copied. Then a newer snapshot is taken. Files never change, so each round copies only the few that are new.
    """
    copies: Copies = {}
    with tempfile.TemporaryDirectory(dir=scratch_in, prefix=SCRATCH) as scratch:
        for _ in range(MOST_SNAPSHOTS):
            with _snapshot():
                loader = MigrationLoader(connection)
                applied = sorted(set(loader.applied_migrations) & set(loader.graph.nodes))
                if not applied:
                    raise BackupError(f"There is no site in {settings.DATA_DIR}. Set TABLEBOTS_DATA_DIR to its folder.")
                found = tables.tables_of(loader.project_state(applied))
                named = tables.file_names(found) if with_photos else set()
                fresh = {name: _copy(name, Path(scratch)) for name in named - set(copies)}
                copies |= fresh
                if all(fresh.values()):
                    present = {name: copy for name in named if (copy := copies[name])}
                    _write(file, applied, found, present)
                    return len(present), sorted(named - set(present))
    raise BackupError("Photos are coming and going too fast to copy. Try again when the site is quieter.")


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees one instant, and holds up no writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the one write lock.
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield


def _copy(name: str, folder: Path) -> Path | None:
    copy = folder / uuid.uuid4().hex
    try:
        with default_storage.open(name) as photo, copy.open("wb") as out:
            shutil.copyfileobj(photo, out)
    except FileNotFoundError:
        return None
    return copy


def _write(file: IO[bytes], applied: list[tuple[str, str]], found: list[tables.Table], photos: dict[str, Path]) -> None:
    manifest = {
        "format": FORMAT,
        "release": version("tablebots"),
        "made_at": timezone.now().isoformat(),
        "migrations": applied,
        "columns": {table._meta.db_table: tables.columns_of(table) for table in found},
    }
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        archive.writestr(SECRET_KEY, settings.SECRET_KEY)
        for table in found:
            with archive.open(tables.member_name(table), "w", force_zip64=True) as out:
                tables.write_rows(table, out)
        for name, copy in sorted(photos.items()):
            archive.write(copy, PHOTOS + name, ZIP_STORED)
            system.once_free(copy.unlink)
