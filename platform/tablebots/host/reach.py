"""How other devices reach the site that `serve` runs, as the switch is turned and the computer changes networks."""

import json
import os
import socket
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from ipaddress import ip_address
from pathlib import Path

from django.conf import settings
from django.db import connection

from tablebots.host import network
from tablebots.host.memory import Memory

VARIABLE = "TABLEBOTS_SERVING_AT"  # From `serve`, to each of its web processes.
LOOK_SECONDS = 2  # How old the list of addresses may be.
VISIT_SECONDS = 30 * 60  # A device that has been silent for longer proves nothing about the network.
MOST_DEVICES = 1000
LOOPBACK = ("127.0.0.1", "::1", "::ffff:127.0.0.1")

# Listens on these addresses and no others, and gives the reason for each on which it can't.
ListenOn = Callable[[Collection[str]], dict[str, str]]


class Reach:
    """Any thread may use it. With no `file` it is a hosted site's, which has no host's page and remembers nothing."""

    def __init__(self, *, host: str, port: int, is_fixed: bool, file: Path | None) -> None:
        self.host, self.port, self._file = host, port, file
        self.is_everywhere = ip_address(host).is_unspecified
        self.has_page = bool(file) and (self.is_everywhere or host in LOOPBACK)
        self.has_switch = self.has_page and not is_fixed
        self._listen_on: ListenOn | None = None
        self.found: list[network.Address] = []
        self.address = ""
        self.failure = ""
        self.moved_from = ""
        self._memory = Memory.read(file) if file else Memory()
        self._visits: dict[str, float] = {}
        self._next_look = 0.0
        self._lock = threading.RLock()
        self._visits_lock = threading.Lock()  # Of its own, so that no page waits while Windows lists its adapters.

    @property
    def lets_in(self) -> bool:
        return self._memory.lets_in if self.has_switch else not ip_address(self.host).is_loopback

    @property
    def url(self) -> str:
        """Empty while no other device can reach the site."""
        with self._lock:
            if time.monotonic() >= self._next_look:
                self.look()
            return url_of(self.address, self.port) if self.address else ""

    @property
    def devices(self) -> int:
        """How many have got through lately, since the address last changed."""
        with self._visits_lock:
            return sum(time.monotonic() - last < VISIT_SECONDS for last in self._visits.values())

    def note_visit(self, sender: str) -> None:
        if sender in LOOPBACK or any(sender.removeprefix("::ffff:") == own.number for own in self.found):
            return
        with self._visits_lock:
            self._visits.pop(sender, None)
            self._visits[sender] = time.monotonic()
            if len(self._visits) > MOST_DEVICES:
                del self._visits[next(iter(self._visits))]

    def listen_through(self, listen_on: ListenOn) -> None:
        with self._lock:
            self._listen_on = listen_on
            self.look()

    def switch(self, *, lets_in: bool) -> None:
        with self._lock:
            self._memory.lets_in = lets_in
            self.look()  # First, so that a full disk can't keep the site open.
            self._remember()

    def choose(self, address: network.Address) -> None:
        with self._lock:
            self._memory.chosen_number, self._memory.chosen_adapter = address.number, address.adapter
            self.look()
            self._remember()

    def look(self) -> None:
        """Catch up with the computer's addresses."""
        with self._lock:
            self._next_look = time.monotonic() + LOOK_SECONDS
            if self.lets_in and not (self.has_switch or self.is_everywhere):
                self.address = self.host
                return
            found = network.addresses() if self.lets_in else []
            failures = self._listen_on([own.number for own in found]) if self._listen_on else {}
            self.found = [own for own in found if own.number not in failures]
            # Say so if the best one failed, or a virtual machine's would take its place without a word.
            self.failure = failures.get(found[0].number, "") if found else ""
            if (best := self._best()) != self.address:
                self._move_to(best)

    def _best(self) -> str:
        """The host's choice follows its adapter. Plugging in a cable doesn't move a class that is on the Wi-Fi."""

        def merit(own: network.Address) -> tuple[bool, ...]:
            is_chosen = own.adapter == self._memory.chosen_adapter
            is_in_use = own.number == self.address and self.devices > 0
            return is_chosen and own.number == self._memory.chosen_number, is_chosen, is_in_use

        return max(self.found, key=merit).number if self.found else ""

    def _move_to(self, address: str) -> None:
        self.address = address
        with self._visits_lock:
            self._visits.clear()
        if address and (url := url_of(address, self.port)) != self._memory.last_url:
            self.moved_from = "" if url == self.moved_from else self.moved_from or self._memory.last_url
            self._memory.last_url = url
            with suppress(OSError):  # Only tomorrow's notice of a change is lost.
                self._remember()

    def _remember(self) -> None:
        if self._file:
            self._memory.write(self._file)


def declare(listener: socket.socket, *, is_fixed: bool) -> Reach:
    """Say where `serve` listens, and whether it was told to with --host."""
    host, port = listener.getsockname()[:2]
    os.environ[VARIABLE] = json.dumps({"host": host, "port": port, "is_fixed": is_fixed})
    current.cache_clear()
    declared = current()
    assert declared
    return declared


@cache
def current() -> Reach | None:
    """None under another web server."""
    if not os.environ.get(VARIABLE):
        return None
    return Reach(**json.loads(os.environ[VARIABLE]), file=None if is_hosted() else settings.DATA_DIR / "host.json")


def is_hosted() -> bool:
    """Whether this is a server's site, and not a laptop's."""
    return bool(settings.SITE_URL or settings.TRUSTED_PROXY or connection.vendor != "sqlite")


def network_url() -> str:
    reach = current()
    return reach.url if reach else ""


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
