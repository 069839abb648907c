from typing import Any

from django.db import migrations, models


def keep_podiums(apps: Any, schema_editor: Any) -> None:
    """Trophies that were awarded stay as they are, so the podiums that go with them do too."""
    apps.get_model("leagues", "FinalStanding").objects.filter(rank__lte=3).update(podium_place=models.F("rank"))


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_trophy_title_wording")]

    operations = [
        migrations.AddField(
            model_name="finalstanding",
            name="podium_place",
            field=models.PositiveSmallIntegerField(blank=True, help_text="1 to 3: see `fill_podium`.", null=True),
        ),
        migrations.RunPython(keep_podiums, migrations.RunPython.noop),
    ]
