from types import SimpleNamespace

import pytest

from tablebots.jobs import claims, kinds, worker


@pytest.fixture
def declare():
    """`declare(handler, **options)`: a kind of job for this test alone, with the site's own kinds out of the way."""
    real = dict(kinds.KINDS)
    kinds.KINDS.clear()
    yield lambda run, name="chore", **options: kinds.job(name, **{"seconds": 600, **options})(run)
    kinds.KINDS.clear()
    kinds.KINDS.update(real)


@pytest.fixture
def rings(monkeypatch):
    """The queues that were rung for, in order."""
    heard = []
    for module in (kinds, worker):
        monkeypatch.setattr(module, "ring", heard.append)
    return heard


@pytest.fixture
def clocks(monkeypatch):
    """A worker's two clocks, `wall` and `processor`, which stand still unless the test moves them."""
    clocks = SimpleNamespace(wall=0, processor=0)
    for module in (claims, worker):
        time = SimpleNamespace(monotonic=lambda: clocks.wall, process_time=lambda: clocks.processor)
        monkeypatch.setattr(module, "time", time)
    return clocks
