"""Where the site listens, and how to tell people."""

import errno
import socket
from contextlib import suppress

import segno
from django.conf import settings

from tablebots.host.reach import Reach, is_hosted, url_of
from tablebots.site.serving.errors import CannotRunError

USUAL_PORT = 8000
SPARE_PORTS = 20


def listen(host: str | None, port: int | None, *, or_next: bool = False) -> socket.socket:
    """With `or_next` and no port, a laptop takes another, as a double click has no options. A proxy wouldn't follow."""
    host = "127.0.0.1" if host is None else host.strip("[]")
    if port is None and or_next and not is_hosted():
        for spare in range(USUAL_PORT, USUAL_PORT + SPARE_PORTS):
            with suppress(CannotRunError):
                return _listen(host, spare)
    return _listen(host, USUAL_PORT if port is None else port)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Phones are told an IPv4 address, so "::" has to take those too.
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotRunError(f"port {port} is already in use. Choose another with --port.") from None
        reason = (error.strerror or "").partition(" (")[0]
        raise CannotRunError(f"can't listen on {host}, port {port}: {reason}") from None
    except (TypeError, ValueError):
        raise CannotRunError(f"can't listen on {host!r}: that is no host name or address") from None


class Announcer:
    """Prints the site's address, and again when it changes. One that phones can reach also comes as a QR code."""

    def __init__(self, reach: Reach) -> None:
        from tablebots.host.access import path_with_key  # It has models, which must wait for Django's set-up.

        self._reach = reach
        self._local = url_of("127.0.0.1" if reach.is_everywhere else reach.host, reach.port)
        self._told = ""
        self.first_page = (settings.SITE_URL or self._local) + (path_with_key() if reach.has_page else "/")

    def announce(self) -> None:
        self._told = self._for_phones()
        print(f"Tablebots is running at {settings.SITE_URL or self._told or self._local}/")
        if self._told:
            self._show_code()
        elif self._reach.lets_in and not settings.SITE_URL:
            print("This computer is on no network yet.")
        if self._reach.has_page:
            print(f"The host's page, for this computer only: {self.first_page}")
        print("Press Ctrl-C to stop.", flush=True)

    def follow(self) -> None:
        """Asking for the address is also what keeps the site listening on it."""
        if (url := self._for_phones()) == self._told:
            return
        self._told = url
        with suppress(OSError):  # The terminal may be long gone.
            print(f"Other devices now reach the site at {url}/" if url else "No other device can reach the site now.")
            if url:
                self._show_code()
            print(end="", flush=True)

    def _for_phones(self) -> str:
        return "" if settings.SITE_URL else self._reach.url

    def _show_code(self) -> None:
        print("On a phone on the same network, scan this:")
        segno.make_qr(f"{self._told}/").terminal(compact=True, border=2)
