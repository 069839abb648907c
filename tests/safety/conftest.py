import pytest
from django.core.cache import cache

from tests.safety.world import build_world


@pytest.fixture
def world(db, photo_store, settings):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "http://testserver"
    cache.clear()  # Odds that an earlier test left there would cost nothing, and so write nothing.
    return build_world()
