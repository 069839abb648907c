"""A new embedded site's tables, straight from the models. Going through every migration takes SQLite seconds."""

from django.apps import apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def create_if_empty(database: BaseDatabaseWrapper) -> None:
    """All or nothing. So a migration may change rows, but not add any that a new site needs: those go in a `seed`."""
    if database.vendor != "sqlite" or database.introspection.table_names():
        return
    record = MigrationRecorder(database)
    with database.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(database):
                editor.create_model(model)
        record.ensure_schema()
        for app, name in sorted(MigrationLoader(None).disk_migrations):
            record.record_applied(app, name)
