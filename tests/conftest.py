import pytest
from hypothesis import settings

pytest_plugins = ["tests.fixtures.cast", "tests.fixtures.live", "tests.fixtures.browser", "tests.fixtures.webkit"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# A worker takes a whole file. These go first, and then other slow files, so that quick ones even out the end.
LONGEST = ("test_on_postgres.py", "faults", "end_to_end", "safety", "browser", "vision")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")
    yield
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: ([name not in item.path.parts for name in LONGEST], item.path not in slow_files))
