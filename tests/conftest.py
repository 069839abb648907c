import pytest
from hypothesis import settings

pytest_plugins = ["tests.fixtures.cast", "tests.fixtures.live", "tests.fixtures.browser"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")
    yield
    # Wholly slow files go first, so that the quick ones even out the workers' loads at the end.
    quick_files = {item.path for item in items if not item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path in quick_files)
