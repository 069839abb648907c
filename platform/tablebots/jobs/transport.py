"""A Kombu transport whose messages are files. Kombu's own can show a half-written one, and needs pywin32 on Windows."""

import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads

from tablebots import system


class Channel(virtual.Channel):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        client: Any = self.connection.client
        self._folder = Path(client.transport_options["folder"])
        self._listed: dict[str, list[Path]] = defaultdict(list)  # By queue, newest first.

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        aside = self._folder / f"{time.time_ns()}_{uuid.uuid4()}.part"
        try:
            aside.write_text(dumps(payload), encoding="utf-8")
            system.once_free(partial(aside.rename, aside.with_suffix(f".{queue}.msg")))
        finally:
            aside.unlink(missing_ok=True)  # On a full disk, beat would leave an empty file each second.

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for message in self._messages(queue):
            try:
                content = message.read_bytes()
                message.unlink()
                return loads(content)
            except (FileNotFoundError, PermissionError, ValueError):
                continue  # Another worker took it or, on Windows, has it open; or a power cut emptied it.
        raise Empty

    def _purge(self, queue: str) -> int:
        messages = list(self._folder.glob(f"*.{queue}.msg"))
        for message in messages:
            message.unlink(missing_ok=True)
        return len(messages)

    def _messages(self, queue: str) -> Iterator[Path]:
        """Oldest first. The folder is listed again only when the last listing is used up."""
        listed = self._listed[queue]
        while listed:
            yield listed.pop()
        listed += sorted(self._folder.glob(f"*.{queue}.msg"), reverse=True)
        while listed:
            yield listed.pop()


class Transport(virtual.Transport):
    Channel = Channel
    default_port = 0
    driver_type = driver_name = "filesystem"
