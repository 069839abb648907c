from types import SimpleNamespace

import pytest

from tablebots.host import network, reach
from tests.tablebots.host.laptop import WIFI


@pytest.fixture
def laptop(monkeypatch, settings, tmp_path):
    """A computer with the networks in `found`, on which `start()` stands in for `serve`."""
    settings.DATA_DIR = tmp_path
    laptop = SimpleNamespace(found=[WIFI], listening=[], failures={})
    monkeypatch.setattr(network, "addresses", lambda: laptop.found)
    monkeypatch.setattr(reach, "LOOK_SECONDS", 0)
    monkeypatch.setattr(reach, "connection", SimpleNamespace(vendor="sqlite"))
    monkeypatch.setenv(reach.VARIABLE, "")

    def listen_on(addresses):
        laptop.listening = list(addresses)
        return laptop.failures

    def start(host=None):
        listener = SimpleNamespace(getsockname=lambda: (host or "127.0.0.1", 8000))
        laptop.reach, laptop.listening = reach.declare(listener, is_fixed=bool(host)), []
        if laptop.reach.has_switch:
            laptop.reach.listen_through(listen_on)
        return laptop.reach

    laptop.start = start
    start()
    yield laptop
    reach.current.cache_clear()
