"""Waitress, as this site needs it. Run as a module, it serves on a listening socket that it has inherited."""

import gc
import signal
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from tablebots import system

THREADS = 8
LARGEST_IN_MEMORY_BYTES = 2**16  # Of a request's headers, and of its body. Every connection may hold as much.
GRACE_SECONDS = 2  # For the requests that are under way at a stop.


class Web:
    """Serves from a thread of its own."""

    _server: Any

    def __init__(self, listener: socket.socket) -> None:
        system.share_one_heap()
        application = get_wsgi_application()
        get_resolver().reverse_dict  # noqa: B018 - imports every view now, so that the first visitor doesn't wait
        gc.freeze()  # What is loaded by now stays, and a full collection that went through it would pause every page.
        from tablebots.site.serving import connections  # It needs the models.

        self._server = connections.Server(
            application,
            _sock=listener,
            bind_socket=False,
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            sockets=[listener],
            threads=THREADS,
            connection_limit=connections.room_for_connections(),
            recv_bytes=2**20,  # Each read waits its turn for the interpreter, so a photo must take few.
            max_request_header_size=LARGEST_IN_MEMORY_BYTES,
            inbuf_overflow=LARGEST_IN_MEMORY_BYTES,
            max_request_body_size=sys.maxsize,  # It is the site that explains a refusal.
            url_scheme="https" if settings.HTTPS else "http",
            ident="Tablebots",
            **_proxy_options(),
        )
        self.thread = threading.Thread(target=self._server.run, daemon=True)
        self.thread.start()

    @property
    def server(self) -> Any:
        """For `entrances`, which brings it more connections."""
        return self._server

    def stop(self) -> None:
        self._server.accepting = False
        self._server.task_dispatcher.shutdown(timeout=GRACE_SECONDS)


def _proxy_options() -> dict[str, Any]:
    if not settings.TRUSTED_PROXY:
        return {}
    return {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"}}


if __name__ == "__main__":
    web = Web(socket.socket(fileno=int(sys.argv[1])))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        web.thread.join()
    web.stop()
