import pytest
from django.core.cache import cache


@pytest.fixture(autouse=True)
def _no_cached_odds():
    cache.clear()
