import zoneinfo
from datetime import datetime, timedelta

import pytest

from leagues.models import League
from leagues.services.leagues import time_zones
from tablebots.site import environment
from tests.fixtures.cast import api


@pytest.fixture
def no_system_zones():
    """As on Windows."""

    def search(folders):
        zoneinfo.reset_tzpath(folders)
        zoneinfo.ZoneInfo.clear_cache()
        time_zones.cache_clear()

    search([])
    yield
    search(None)


def test_a_zone_as_browsers_name_it_works_on_a_system_that_has_no_zones(no_system_zones, owner):
    made = api(owner).post("/api/v1/leagues/", {"name": "Year 5", "time_zone": "Asia/Calcutta"})
    zone = League.objects.get(slug=made.json()["slug"]).zone
    assert datetime(2027, 1, 1, tzinfo=zone).utcoffset() == timedelta(hours=5, minutes=30)
    assert environment.time_zone("asia/calcutta") == "Asia/Calcutta"
