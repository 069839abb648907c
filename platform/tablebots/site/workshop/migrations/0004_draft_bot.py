import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0002_dismissed"),
        ("workshop", "0003_visitors"),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="bot",
            field=models.ForeignKey(
                blank=True,
                help_text="The owner's bot that it changes.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="bots.bot",
            ),
        ),
    ]
