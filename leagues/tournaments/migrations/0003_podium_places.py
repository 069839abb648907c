from typing import Any

from django.db import migrations, models


def keep_podiums(apps: Any, schema_editor: Any) -> None:
    """Trophies that were awarded stay as they are, so the podiums that go with them do too."""
    apps.get_model("tournaments", "Entrant").objects.filter(rank__lte=3).update(podium_place=models.F("rank"))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_revealed")]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="podium_place",
            field=models.PositiveSmallIntegerField(blank=True, help_text="1 to 3: see `fill_podium`.", null=True),
        ),
        migrations.RunPython(keep_podiums, migrations.RunPython.noop),
    ]
