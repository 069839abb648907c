import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0010_language"),
        ("operations", "0003_copies_of_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="alias_of",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="leagues.league",
            ),
        ),
    ]
