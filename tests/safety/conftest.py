import pytest

from tests.safety.world import build_world


@pytest.fixture
def world(db, photo_store, settings):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "http://testserver"
    return build_world()
