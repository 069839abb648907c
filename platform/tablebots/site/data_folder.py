"""The folder where a site keeps its database, photos, messages and secret key."""

import os
import secrets
import shutil
import tempfile
from pathlib import Path

from tablebots import system

LEAST_FREE_BYTES = 200 * 2**20  # A few of the largest uploads.


def prepare(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / "broker").mkdir(exist_ok=True)
    return folder


def has_room(folder: Path) -> bool:
    return shutil.disk_usage(folder).free >= LEAST_FREE_BYTES


def clear_messages(folder: Path) -> None:
    """Forget the rings that no worker answered. The first sweep finds their work."""
    for message in (folder / "broker").iterdir():
        message.unlink(missing_ok=True)


def secret_key(folder: Path) -> str:
    """The site's key, made on first use. Processes that start together all get the same one."""
    path = folder / "secret-key"
    if not path.exists():
        from filelock import FileLock  # Here, as every process imports this module and few come this way.

        with FileLock(folder / "secret-key.lock"):
            if not path.exists():
                replace_secret_key(folder, secrets.token_urlsafe(48))
    return path.read_text("utf-8").strip()


def replace_secret_key(folder: Path, key: str) -> None:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder, delete=False) as draft:
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
    system.once_free(lambda: Path(draft.name).replace(folder / "secret-key"))  # Windows moves no open file.
