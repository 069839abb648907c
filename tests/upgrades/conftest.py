import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from tablebots.site.operations.backups import restoring

LIBRARIES = {"admin", "auth", "axes", "contenttypes", "sessions"}
RELEASED = ["accounts", "bots", "classes", "jobs", "leagues", "operations", "party", "tournaments", "workshop"]


@pytest.fixture
def released(settings, tmp_path):
    """The models of an empty database with the release's tables."""
    settings.DATA_DIR = tmp_path
    with connection.constraint_checks_disabled(), transaction.atomic():
        restoring._drop_tables()
    leaves = MigrationLoader(None).graph.leaf_nodes()
    targets = [(app, name) for app, name in leaves if app in LIBRARIES] + [(app, "0001_initial") for app in RELEASED]
    yield MigrationExecutor(connection).migrate(targets).apps
    call_command("migrate", verbosity=0)
