"""Turning a backup into a site again."""

import json
import zlib
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from tablebots.accounts.models import User
from tablebots.site import data_folder, environment, folder_lock
from tablebots.site.operations.backups import FORMAT, MANIFEST, PHOTOS, SECRET_KEY, BackupError, tables


def restore(source: IO[bytes], *, replace: bool = False) -> int:
    """Replace this site with the one in the file, and return the number of photos. The rows go in all or not at all."""
    try:
        with folder_lock.held(settings.DATA_DIR):
            return _restore(source, replace=replace)
    except folder_lock.InUseError:
        raise BackupError(
            f"{settings.DATA_DIR} is in use. Stop the site, and try again. Nothing was changed."
        ) from None


def _restore(source: IO[bytes], *, replace: bool) -> int:
    try:
        with ZipFile(source) as archive:
            manifest = _checked_manifest(archive)
            if not replace and User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
                raise BackupError("This site already has accounts. To throw them away, add --replace.")
            key = archive.read(SECRET_KEY).decode()
            photos = _restore_photos(archive)
            # SQLite can change its schema inside a transaction only if the checks were off when it began.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _drop_tables()
                _restore_rows(archive, manifest)
    except (BadZipFile, EOFError, IntegrityError, KeyError, ValueError, zlib.error) as error:
        cause = str(error).partition("\n")[0]
        raise BackupError(f"The file is damaged, or is no Tablebots backup ({cause}). No row was changed.") from None
    data_folder.replace_secret_key(settings.DATA_DIR, key)
    settings.SECRET_KEY = environment.text("TABLEBOTS_SECRET_KEY") or key  # A migration may make checksums with it.
    call_command("prepare", backup=False, verbosity=0)
    return photos


def _checked_manifest(archive: ZipFile) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads(archive.read(MANIFEST))
    known = MigrationLoader(None).graph.nodes
    if manifest["format"] > FORMAT or any(tuple(migration) not in known for migration in manifest["migrations"]):
        raise BackupError(f"A newer Tablebots ({manifest['release']}) made this backup. Upgrade, and try again.")
    if damaged := archive.testzip():
        raise BadZipFile(f"{damaged} fails its checksum")
    return manifest


def _restore_photos(archive: ZipFile) -> int:
    """This only adds files. Those that no row names are removed by the hourly tidying."""
    members = [member for member in archive.infolist() if member.filename.startswith(PHOTOS) and not member.is_dir()]
    for member in members:
        name = member.filename.removeprefix(PHOTOS)
        if not default_storage.exists(name) or default_storage.size(name) != member.file_size:
            default_storage.delete(name)
            with archive.open(member) as photo:
                default_storage.save(name, File(photo))
    return len(members)


def _drop_tables() -> None:
    """Only the site's own: the database may be shared."""
    ours = connection.introspection.django_table_names(only_existing=True, include_views=False)
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in [*ours, MigrationRecorder.Migration._meta.db_table]:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)}{cascade}")


def _restore_rows(archive: ZipFile, manifest: dict[str, Any]) -> None:
    executor = MigrationExecutor(connection)
    applied = {tuple(node) for node in manifest["migrations"]}
    # Only the last of each chain: to be sent to an earlier one means going backwards.
    earlier = {parent.key for node in applied for parent in executor.loader.graph.node_map[node].parents}
    found = tables.tables_of(executor.migrate(sorted(applied - earlier)))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # Adding a foreign key makes it immediate until the commit.
    # A migration may have added rows, which the backup has too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [table._meta.db_table for table in found]))
    for table in found:
        with archive.open(tables.member_name(table)) as lines:
            tables.load_rows(table, manifest["columns"][table._meta.db_table], lines)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), found):
            cursor.execute(statement)
