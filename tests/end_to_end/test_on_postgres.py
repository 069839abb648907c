"""The quick tests of the apps run on SQLite. Here they run again on PostgreSQL."""

import os
import subprocess
import sys
from contextlib import closing

import pytest

from tests.fixtures.servers import Postgres
from tests.needs import ROOT

CHOSEN = "database and not slow or postgres_too"


@pytest.mark.slow
def test_the_apps_tests_pass_on_postgresql():
    with closing(Postgres()) as postgres:
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "-m", CHOSEN, "-p", "no:cacheprovider"],
            cwd=ROOT,
            env={**os.environ, "TEST_DATABASE_URL": postgres.url()},
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stdout[-8000:]
