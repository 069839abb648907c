"""Reads one request, and keeps no more of it than the site would accept."""

import tempfile
from contextlib import suppress
from io import BytesIO
from ipaddress import IPv6Address
from pathlib import Path
from typing import Any

from waitress.parser import HTTPRequestParser
from waitress.receiver import ChunkedReceiver
from waitress.utilities import BadRequest

from tablebots.accounts.visitors import network_of
from tablebots.site.data_folder import has_room
from tablebots.site.middleware import LARGEST_UPLOAD


def plain_address(address: str) -> str:
    """A socket that takes both kinds of address writes 10.0.0.5 as ::ffff:10.0.0.5, which waitress doesn't know."""
    with suppress(ValueError):
        return str(IPv6Address(address).ipv4_mapped or address)
    return address


def can_spool() -> bool:
    return has_room(Path(tempfile.gettempdir()))


class _Discarded:
    """Stands in for a body's buffer, and only counts."""

    def __init__(self, length: int) -> None:
        self._length = length

    def __len__(self) -> int:
        return self._length

    def append(self, data: bytes) -> None:
        self._length += len(data)

    def getfile(self) -> BytesIO:
        return BytesIO()

    def close(self) -> None:
        pass


class Parser(HTTPRequestParser):
    """A body that is too big is read to its end and thrown away, and the site refuses it by its length.

    An earlier answer would be lost: hanging up on a client that is still sending resets the connection.
    """

    body_rcv: Any
    headers: dict[str, str]
    forwarded_for = ""  # Believe it only from the proxy.

    @property
    def bytes_held(self) -> int:
        return len(self.body_rcv) if self._is_keeping else 0

    @property
    def _is_keeping(self) -> bool:
        return self.body_rcv is not None and not isinstance(self.body_rcv.buf, _Discarded)

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if hops := self.headers.get("X_FORWARDED_FOR"):
            self.headers["X_FORWARDED_FOR"] = last = plain_address(hops.rpartition(",")[2].strip())
            self.forwarded_for = network_of(last)
        if self.body_rcv is not None and not can_spool():
            # Waitress hangs up if it can't spool a body to disk. Held in memory, it reaches a page that says why.
            self.body_rcv.buf.overflow = 2 * LARGEST_UPLOAD

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        body = self.body_rcv
        if self._is_keeping and max(self.content_length, len(body)) > LARGEST_UPLOAD:
            kept, body.buf = body.buf, _Discarded(len(body))
            kept.close()
        # What lies between the chunks is held in memory, and waitress sets it no limit of its own.
        if (
            isinstance(body, ChunkedReceiver)
            and len(body.control_line + body.trailer) > self.adj.max_request_header_size
        ):
            self.error, self.completed = BadRequest("A chunk's header is too long"), True
        return consumed
