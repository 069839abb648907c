"""Tells a failure of the machinery from a fault in the work: an outage passes, and is nobody's bug."""

import errno
import logging
import socket
import sqlite3
import sys
from collections.abc import Iterator
from enum import Enum

# PostgreSQL's error classes for a broken connection, too many connections, and a server that is stopping or starting.
_UNREACHABLE_STATES = ("08", "53300", "57P")
_UNREACHABLE_ERRNOS = (errno.EHOSTUNREACH, errno.ENETUNREACH)


class Outage(Enum):
    FULL_DISK = "The disk is full"
    UNREACHABLE = "A server that the site needs is out of reach"


def outage_behind(error: BaseException | None) -> Outage | None:
    """The outage that caused this error, if one did. Libraries wrap errors, so the whole chain is searched."""
    chain = list(_chain(error))
    if any(map(_is_full_disk, chain)):
        return Outage.FULL_DISK
    return Outage.UNREACHABLE if any(map(_is_unreachable, chain)) else None


def is_collision(error: BaseException | None) -> bool:
    """Whether the database undid a transaction because of another: a deadlock, or a row deleted under it."""
    return any(
        _is_postgresql(cause, "ForeignKeyViolation", "DeadlockDetected")
        or getattr(cause, "sqlite_errorcode", 0) == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY
        for cause in _chain(error)
    )


class OutagesInOneLine(logging.Filter):
    """During an outage every request and job fails alike, and their tracebacks would bury the cause."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if outage := outage_behind(error):
            doing = record.getMessage().partition("\n")[0]
            record.msg, record.args = "%s: %s (%s)", (outage.value, " ".join(str(error).split()), doing)
            record.exc_info = record.exc_text = None
        return True


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _is_postgresql(error: BaseException, *kinds: str) -> bool:
    """An embedded site's workers never load psycopg, which would cost each of them 9 MB."""
    errors = sys.modules.get("psycopg.errors")
    return errors is not None and isinstance(error, tuple(getattr(errors, kind) for kind in kinds))


def _is_full_disk(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    if isinstance(error, sqlite3.Error):
        # The second is a full disk too, met while growing the index of the write-ahead log.
        return getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
    return _is_postgresql(error, "DiskFull")


def _is_unreachable(error: BaseException) -> bool:
    if _is_postgresql(error, "OperationalError"):
        state: str | None = getattr(error, "sqlstate", None)
        return state is None or state.startswith(_UNREACHABLE_STATES)
    if isinstance(error, ConnectionError | TimeoutError | socket.gaierror):
        return True
    return isinstance(error, OSError) and error.errno in _UNREACHABLE_ERRNOS
