import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from tablebots.accounts.quotas import Cap, Rate
from tablebots.kit.refusals import Refusal
from tests.leagues.cast import later, refusal
from tests.needs import ROOT

SWEETS = Rate("sweets", 3, "You have had %(limit)d.", timedelta(minutes=10))


def test_a_cap_allows_its_limit_which_the_host_can_change(settings):
    pets = Cap("pets", 2, "At most %(limit)d.")
    pets.check(2)
    with pytest.raises(Refusal, match="At most 2"):
        pets.check(3)
    settings.QUOTAS = {"pets": 3}
    pets.check(3)


def test_a_rate_says_how_long_to_wait_and_then_starts_afresh(owner, teammate):
    SWEETS.spend(owner, 3)
    with later(minutes=6), pytest.raises(Refusal, match=r"You have had 3\. Try again in 4 minutes"):
        SWEETS.spend(owner)
    SWEETS.spend(teammate)
    with later(minutes=10):
        SWEETS.spend(owner, 3)


def test_what_is_refused_is_not_spent(owner):
    with refusal("too-many-sweets"):
        SWEETS.spend(owner, 4)
    SWEETS.spend(owner, 3)
    with refusal("too-many-sweets"):
        SWEETS.check(owner)


@pytest.mark.slow
def test_requests_sent_at_once_cannot_overspend(transactional_db):
    def take(_number):
        try:
            SWEETS.spend("192.0.2.1")
        except Refusal:
            return 0
        finally:
            connection.close()
        return 1

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(take, range(16))) == 3


@pytest.mark.slow
def test_every_quota_is_known_as_soon_as_django_is_set_up():
    """If this fails for a new quota, move it to its app's `quotas` module."""
    code = """
import django
django.setup()
from django.urls import get_resolver
from tablebots.accounts.quotas import NAMES
known = set(NAMES)
get_resolver().url_patterns
print("reports" in NAMES, sorted(NAMES - known))
"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "True []\n"
