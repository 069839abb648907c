from datetime import timedelta
from typing import Any

from django.db import migrations, models

# A tournament that was never secret is announced in the same transaction in which it ends.
LONGEST_WITHOUT_A_SECRET = timedelta(seconds=1)


def find_reveals(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    tournaments.filter(announced_at__gt=models.F("ended_at") + LONGEST_WITHOUT_A_SECRET).update(revealed=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="revealed",
            field=models.BooleanField(default=False, help_text="It was secret, until an organiser showed it."),
        ),
        migrations.RunPython(find_reveals, migrations.RunPython.noop),
    ]
