from typing import Any

from django.db import migrations


def cards_in(tree: dict[str, Any]) -> int:
    return 1 + sum(cards_in(below) for below in tree.values() if isinstance(below, dict))


def count_cards(apps: Any, schema_editor: Any) -> None:
    """A row whose entry has gone, or has a newer version, is on its way out whatever it says."""
    standings = apps.get_model("leagues", "Standing").objects
    for entry, tree in apps.get_model("leagues", "Entry").objects.values_list("pk", "version__program_json"):
        standings.filter(entry=entry).update(cards=cards_in(tree))


class Migration(migrations.Migration):
    dependencies = [("leagues", "0005_summit")]

    operations = [migrations.RunPython(count_cards, migrations.RunPython.noop)]
