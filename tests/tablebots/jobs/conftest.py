import pytest

from tablebots.jobs import kinds, worker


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
