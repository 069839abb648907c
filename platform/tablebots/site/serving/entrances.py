"""The sockets through which the host's switch lets tablets in.

With the switch off there are none, so nothing is exposed and no firewall asks a question. Each has one address, as
a socket for all of them could not share its port with the one on loopback.
"""

import socket
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

from waitress import wasyncore


class _Entrance(wasyncore.dispatcher):
    """It hands its connections to the server, whose limits count them. Only the server's thread may touch it."""

    def __init__(self, listener: socket.socket, server: Any) -> None:
        super().__init__(listener, map=server._map)
        self.server = server
        self.listen(server.adj.backlog)

    def readable(self) -> bool:
        return bool(self.server.readable())

    def writable(self) -> bool:
        return False

    def handle_accept(self) -> None:
        with suppress(OSError):  # The visitor has hung up already.
            if accepted := self.accept():
                self.server.set_socket_options(accepted[0])
                self.server.channel_class(self.server, *accepted, self.server.adj, map=self.server._map)


class Entrances:
    def __init__(self, server: Any, port: int) -> None:
        self._server, self._port = server, port
        self._wanted: set[str] = set()
        self._open: dict[str, _Entrance] = {}  # This follows `_wanted`, in the server's thread.

    def listen_on(self, addresses: Collection[str]) -> dict[str, str]:
        """See `host.reach.ListenOn`. The caller holds the reach's lock."""
        failures = {}
        for address in self._wanted - set(addresses):
            self._wanted.remove(address)
            self._server.trigger.pull_trigger(partial(self._close, address))
        for address in set(addresses) - self._wanted:
            try:
                listener = socket.create_server((address, self._port))
            except OSError as error:
                failures[address] = f"{address}:{self._port}: {(error.strerror or '').partition(' (')[0]}"
            else:
                self._wanted.add(address)
                self._server.trigger.pull_trigger(partial(self._add, address, listener))
        return failures

    def _add(self, address: str, listener: socket.socket) -> None:
        self._open[address] = _Entrance(listener, self._server)

    def _close(self, address: str) -> None:
        """A tablet keeps its connections for minutes, so those go too."""
        self._open.pop(address).close()
        for channel in list(self._server.active_channels.values()):
            with suppress(OSError):
                if channel.socket and channel.socket.getsockname()[0] == address:
                    channel.socket.shutdown(socket.SHUT_RDWR)
