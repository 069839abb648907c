"""Kombu's filesystem transport, changed so that no process ever sees a half-written file."""

import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    # Without fanout, kombu keeps its routing table in memory, not in files that a crash could leave broken.
    supports_fanout = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._listed: dict[str, list[Path]] = defaultdict(list)  # By queue, newest first.

    def get_table(self, exchange: str) -> Any:
        return virtual.Channel.get_table(self, exchange)

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        aside = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.part")
        try:
            aside.write_text(dumps(payload))
            aside.rename(aside.with_suffix(f".{queue}.msg"))
        finally:
            aside.unlink(missing_ok=True)  # On a full disk, beat would leave an empty file each second.

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for message in self._messages(queue):
            try:
                text = message.read_text()
                message.unlink()
                return loads(text)
            except (FileNotFoundError, ValueError):
                continue  # Another worker took it, or a power cut emptied it.
        raise Empty

    def _messages(self, queue: str) -> Iterator[Path]:
        """Oldest first. The folder is listed again only when the last listing is used up."""
        listed = self._listed[queue]
        while listed:
            yield listed.pop()
        listed += sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg"), reverse=True)
        while listed:
            yield listed.pop()


class Transport(filesystem.Transport):
    Channel = Channel
