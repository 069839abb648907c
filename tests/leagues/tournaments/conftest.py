from datetime import datetime

import pytest
from django.utils import timezone


@pytest.fixture
def league(owner):
    from tests.leagues.cast import make_league

    return make_league(owner, time_zone="Europe/Berlin")


@pytest.fixture
def set_clock(monkeypatch):
    """Stops the site's clock at a datetime, or at one in ISO form."""

    def set_clock(moment):
        now = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        monkeypatch.setattr(timezone, "now", lambda: now)

    return set_clock
