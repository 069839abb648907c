from collections import Counter

from django.apps.registry import Apps
from django.db import migrations, models

from tablebots.kit.names import name_key


def fold_apostrophes(apps: Apps, schema_editor: object) -> None:
    """Accounts whose names now have one key are numbered, oldest first."""
    users, changes = apps.get_model("accounts", "User").objects, []
    seen: Counter[object] = Counter()
    for pk, username, stored in users.order_by("pk").values_list("pk", "username", "username_key"):
        key = name_key(username)
        if key != stored or seen[key]:
            changes.append((pk, key, seen[key]))
        seen[key] += 1
    for pk, key, namesake in reversed(changes):  # A later one may hold the key that the first is about to take.
        users.filter(pk=pk).update(username_key=key, namesake=namesake)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField("user", "namesake", models.PositiveSmallIntegerField(default=0, editable=False)),
        migrations.AlterField("user", "username_key", models.TextField(editable=False)),
        migrations.AddConstraint(
            "user", models.UniqueConstraint(fields=("username_key", "namesake"), name="usernames_differ")
        ),
        migrations.RunPython(fold_apostrophes, migrations.RunPython.noop),
    ]
