from collections import Counter

from django.apps.registry import Apps
from django.db import migrations, models

from tablebots.kit.names import name_key


def fold_apostrophes(apps: Apps, schema_editor: object) -> None:
    """A group's players whose names now have one key are numbered, oldest first."""
    players, changes = apps.get_model("party", "Player").objects, []
    seen: Counter[object] = Counter()
    for pk, group, name, stored in players.values_list("pk", "group", "name", "name_key"):
        key = name_key(name)
        if key != stored or seen[group, key]:
            changes.append((pk, key, seen[group, key]))
        seen[group, key] += 1
    for pk, key, namesake in reversed(changes):  # A later one may hold the key that the first is about to take.
        players.filter(pk=pk).update(name_key=key, namesake=namesake)


class Migration(migrations.Migration):
    dependencies = [("party", "0001_initial")]

    operations = [
        migrations.AddField("player", "namesake", models.PositiveSmallIntegerField(default=0)),
        migrations.RemoveConstraint("player", "party_one_player_per_name"),
        migrations.AddConstraint(
            "player",
            models.UniqueConstraint(fields=("group", "name_key", "namesake"), name="party_one_player_per_name"),
        ),
        migrations.RunPython(fold_apostrophes, migrations.RunPython.noop),
    ]
