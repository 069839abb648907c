from contextlib import closing

import pytest
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder

from tablebots.site.first_tables import create_if_empty

pytestmark = pytest.mark.django_db


@pytest.fixture
def empty(tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL always goes through the migrations")
    settings = {**connection.settings_dict, "NAME": tmp_path / "new.sqlite3"}
    with closing(type(connections["default"])(settings, "new")) as database:
        connections["new"] = database
        yield database
        del connections["new"]


def schema(database):
    """Each table, index and trigger, as the set of its SQL's clauses: a column that was added later comes last."""
    with database.cursor() as cursor:
        cursor.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
        return {name: sorted(sql.removesuffix(")").replace(" (", ", ").split(", ")) for name, sql in cursor.fetchall()}


def test_a_new_site_gets_the_tables_that_the_migrations_make(empty):
    create_if_empty(empty)
    assert schema(empty) == schema(connection)
    assert set(MigrationRecorder(empty).applied_migrations()) == set(MigrationRecorder(connection).applied_migrations())


def test_a_database_that_has_any_table_is_left_to_the_migrations(empty):
    MigrationRecorder(empty).ensure_schema()
    create_if_empty(empty)
    assert empty.introspection.table_names() == ["django_migrations"]


def test_a_start_that_is_cut_short_leaves_no_table(empty, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(MigrationRecorder, "record_applied", interrupt)
    with pytest.raises(KeyboardInterrupt):
        create_if_empty(empty)
    assert empty.introspection.table_names() == []
