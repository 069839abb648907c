import io

import pytest
from django.apps import apps
from django.core.management import call_command


@pytest.mark.django_db
def test_no_migration_is_missing():
    # Named one by one, because an app without a migrations folder is otherwise passed over.
    labels = [app.label for app in apps.get_app_configs() if list(app.get_models())]
    changes = io.StringIO()
    try:
        call_command("makemigrations", *labels, check_changes=True, interactive=False, stdout=changes)
    except SystemExit:
        pytest.fail(f"Run makemigrations:\n{changes.getvalue()}")
