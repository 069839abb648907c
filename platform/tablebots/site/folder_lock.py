"""Keeps a second site, or a restore, out of a data folder that is in use. The lock ends with its process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import ReadWriteLock, Timeout

LOCK, NOTE = "in-use.lock", "in-use.txt"
PATIENCE_SECONDS = 0.5  # Of two that ask at the same instant, one must win.


class InUseError(Exception):
    pass


@contextmanager
def held(folder: Path, *, shared: bool = False) -> Iterator[None]:
    """Those who hold it `shared` keep out only those who don't."""
    try:
        lock = ReadWriteLock(folder / LOCK, PATIENCE_SECONDS, is_singleton=False)
        (lock.acquire_read if shared else lock.acquire_write)()
    except Timeout:
        raise InUseError from None
    except sqlite3.Error as error:
        raise OSError(f"{folder / LOCK} can't be locked ({error})") from None
    with closing(lock):
        leave_address(folder, "")  # The last holder's.
        yield


def leave_address(folder: Path, url: str) -> None:
    """Tell whoever finds the folder in use where its site is."""
    with suppress(OSError):  # A site with a full disk can still be read.
        (folder / NOTE).write_text(url, "utf-8")


def address_of_holder(folder: Path) -> str:
    """Empty during a restore, and while a site starts or stops."""
    try:
        return (folder / NOTE).read_text("utf-8")
    except OSError:
        return ""
