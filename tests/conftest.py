from hypothesis import settings

pytest_plugins = ["tests.fixtures.cast", "tests.fixtures.live", "tests.fixtures.browser"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")
