"""Getting deleted names out of SQLite's files while the site runs.

`secure_delete` zeroes a row as it goes. That leaves two kinds of copy: earlier states of its page in the write-ahead
log, and what stayed behind in a page's free space when the row was once moved. VACUUM would clear the second kind, but
it stops all writes while it copies every pairing.
"""

import sqlite3
import time
from contextlib import closing

from django.apps import apps
from django.db import connection, transaction

# How they end. The body of a kept form may be a register, and a party game's place may be "Gran's kitchen".
NAMING_COLUMNS = ("name", "alias", "body", "place", "note")
WAIT_FOR_READERS_SECONDS = 0.1  # Nobody can write meanwhile.
PAUSE_SECONDS = 0.1  # The longest that a waiting writer sleeps between tries, so each gets a turn.


def is_needed() -> bool:
    return connection.vendor == "sqlite"


def rewrite_tables_of_names() -> None:
    """Empty each such table, which zeroes its pages and its indexes' pages, and fill it again in one transaction."""
    # Foreign keys hold again by each commit. Without their checks, SQLite frees whole pages and not single rows.
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        for table in map(connection.ops.quote_name, tables_of_names()):
            started = time.monotonic()
            with transaction.atomic():
                cursor.execute(f"CREATE TEMP TABLE aside AS SELECT * FROM {table}")
                cursor.execute(f"DELETE FROM {table}")
                cursor.execute(f"INSERT INTO {table} SELECT * FROM aside")
                cursor.execute("DROP TABLE aside")
            time.sleep(min(time.monotonic() - started, PAUSE_SECONDS))


def empty_log() -> bool:
    """False if someone is still reading an earlier state, as a backup does."""
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=WAIT_FOR_READERS_SECONDS)) as database:
        database.execute("PRAGMA wal_checkpoint(PASSIVE)")  # The slow part, which stops nobody.
        busy, _pages, _copied = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


def tables_of_names() -> list[str]:
    return [
        model._meta.db_table
        for model in apps.get_models()
        if any(field.name.endswith(NAMING_COLUMNS) for field in model._meta.concrete_fields)
    ]
