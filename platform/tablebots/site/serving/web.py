"""Waitress, as this site needs it. Run as a module, it serves on a listening socket that it has inherited."""

import gc
import signal
import socket
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from tablebots.site.data_folder import has_room

THREADS = 8
# Above the site's own limits, so that it is the site that explains a refusal.
LARGEST_REQUEST_BYTES = 128 * 2**20
GRACE_SECONDS = 2  # For the requests that are under way at a stop.


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        """Waitress hangs up if it can't spool a body to disk. Held in memory, it reaches a page that says why."""
        super().parse_header(header_plus)
        if self.body_rcv is not None and not has_room(Path(tempfile.gettempdir())):
            self.body_rcv.getbuf().overflow = LARGEST_REQUEST_BYTES


class _Channel(HTTPChannel):
    parser_class = _Parser


class Web:
    """Serves from a thread of its own."""

    _server: Any

    def __init__(self, listener: socket.socket) -> None:
        application = get_wsgi_application()
        get_resolver().reverse_dict  # noqa: B018 - imports every view now, so that the first visitor doesn't wait
        gc.freeze()  # What is loaded by now stays, and a full collection that went through it would pause every page.
        self._server = create_server(
            application,
            sockets=[listener],
            threads=THREADS,
            connection_limit=900,
            asyncore_use_poll=True,
            recv_bytes=2**20,  # Each read waits its turn for the interpreter, so a photo must take few.
            max_request_body_size=LARGEST_REQUEST_BYTES,
            url_scheme="https" if settings.HTTPS else "http",
            ident="Tablebots",
            **_proxy_options(),
        )
        self._server.channel_class = _Channel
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
