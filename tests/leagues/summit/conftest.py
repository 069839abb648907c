import pytest

from robots.engine import duel, round_robin

KNOWN = {}


@pytest.fixture(autouse=True)
def _each_duel_once(monkeypatch):
    """These tests meet the same twelve guards over and over, and the engine has tests of its own."""
    work_out = duel.behaviour_odds

    def remembered(a, b, **options):
        if (a.digest, b.digest) not in KNOWN:
            KNOWN[a.digest, b.digest] = work_out(a, b, **options)
        return KNOWN[a.digest, b.digest]

    monkeypatch.setattr(duel, "behaviour_odds", remembered)
    monkeypatch.setattr(round_robin, "behaviour_odds", remembered)
