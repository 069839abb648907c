"""Which connections stay, when there isn't room for all.

No address has a limit, as a class or a proxy is one address. When the site is full, a connection that keeps it waiting
makes way: one of the address that has most, and of those the one that has fallen furthest behind.
"""

import logging
import socket
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer

from tablebots import system
from tablebots.accounts.visitors import network_of
from tablebots.site.serving.parser import Parser, can_spool, plain_address

logger = logging.getLogger(__name__)

MOST_CONNECTIONS = 900
FILES_EACH = 2  # Its socket, and the file that it is sending or fetching.
SPARE_FILES = 96  # For the threads' databases, photos and servers, and the children's pipes.
SPARE_SOCKETS = 32  # For listeners.
SLOWEST_BYTES_PER_SECOND = 4096  # Below this, a connection falls behind, so a trickle is no better than silence.
PATIENCE_SECONDS = 1  # How far behind it may fall before it can lose its place.
MOST_BYTES_ON_DISK, MOST_BYTES_IN_MEMORY = 2**30, 2**27  # Of unfinished uploads, before stalled ones make way.
ROUND_SECONDS = 0.25
WARN_EVERY_SECONDS = 600


def room_for_connections() -> int:
    files = system.allow_open_files(MOST_CONNECTIONS * FILES_EACH + SPARE_FILES)
    return max(1, min((files - SPARE_FILES) // FILES_EACH, system.most_sockets() - SPARE_SOCKETS))


class Channel(HTTPChannel):
    parser_class = Parser
    request: Any
    requests: list[Any]

    def __init__(self, server: Any, sock: socket.socket, addr: Any, adj: Any, map: Any = None) -> None:
        peer = plain_address(addr[0])
        self._network, self._is_proxy = network_of(peer), adj.trusted_proxy in ("*", peer)
        self.kept_up_until = time.monotonic()
        super().__init__(server, sock, (peer, addr[1]), adj, map)

    @property
    def visitor(self) -> str:
        return (self._is_proxy and self.request and self.request.forwarded_for) or self._network

    @property
    def bytes_held(self) -> int:
        return self.request.bytes_held if self.request else 0

    @property
    def waits_for_client(self) -> bool:
        return not self.requests or self.total_outbufs_len > 0

    def writable(self) -> bool:
        """Not while a page's own thread is sending, or the loop would spin, and keep the interpreter from it."""
        if not super().writable() or not self.outbuf_lock.acquire(blocking=False):
            return False
        self.outbuf_lock.release()
        return True

    def received(self, data: bytes) -> bool:
        self._credit(len(data))
        return super().received(data)

    def send(self, data: bytes, do_close: bool = True) -> int:
        sent: int = super().send(data, do_close)
        self._credit(sent)
        return sent

    def write_soon(self, data: Any) -> int:
        self.kept_up_until = time.monotonic()  # The time that the site took is not the client's.
        return super().write_soon(data)

    def service(self) -> None:
        """No browser asks ahead of its answers. Whoever did, and never read them, would hold a thread and its files."""
        if len(self.requests) > 1:
            self.requests[0].headers["CONNECTION"] = "close"
        super().service()

    def handle_close(self) -> None:
        super().handle_close()
        if self.request:
            self.request.close()

    def _credit(self, count: int) -> None:
        self.kept_up_until = min(time.monotonic(), self.kept_up_until + count / SLOWEST_BYTES_PER_SECOND)


class Server(TcpWSGIServer):
    channel_class = Channel
    active_channels: dict[int, Channel]  # type: ignore[assignment]  # The stubs have it wrong.
    _map: Any
    _sweep_at = _warn_at = 0.0

    def readable(self) -> bool:
        """One more than there is room for comes in, and `run` then finds who makes way. Until then, others queue."""
        return self.accepting and len(self.active_channels) <= self.adj.connection_limit

    def run(self) -> None:
        # Connections are closed between rounds, since a round holds on to their numbers.
        while self._map:
            wasyncore.loop(ROUND_SECONDS, use_poll=True, map=self._map, count=1)
            if len(self.active_channels) > self.adj.connection_limit:
                self._make_way(lambda channel: 1)
            if time.monotonic() >= self._sweep_at:
                self._sweep_at = time.monotonic() + ROUND_SECONDS
                self._sweep()

    def _sweep(self) -> None:
        """In place of waitress's own, which never closes a connection that has stopped reading."""
        for channel in list(self.active_channels.values()):
            if channel.waits_for_client and time.time() - channel.last_activity > self.adj.channel_timeout:
                channel.handle_close()
        while self._holds_too_much() and self._make_way(lambda channel: channel.bytes_held):
            pass

    def _holds_too_much(self) -> bool:
        held = sum(channel.bytes_held for channel in list(self.active_channels.values()))
        return held > MOST_BYTES_IN_MEMORY and (held > MOST_BYTES_ON_DISK or not can_spool())

    def _make_way(self, share: Callable[[Channel], int]) -> bool:
        """Close one connection that has a share of what is short, if any has fallen behind."""
        now, taken, behind = time.monotonic(), Counter[str](), []
        for channel in list(self.active_channels.values()):
            taken[channel.visitor] += share(channel)
            if share(channel) and channel.waits_for_client and now - channel.kept_up_until > PATIENCE_SECONDS:
                behind.append(channel)
        if not behind:
            return False
        if now >= self._warn_at:
            self._warn_at = now + WARN_EVERY_SECONDS
            logger.warning("The site is full, with %d connections, so stalled ones make way", len(self.active_channels))
        max(behind, key=lambda channel: (taken[channel.visitor], -channel.kept_up_until)).handle_close()
        return True
