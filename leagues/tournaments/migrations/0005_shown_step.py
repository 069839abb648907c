from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_weights_and_seats")]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="shown_step",
            field=models.PositiveSmallIntegerField(default=0, help_text="Of an organiser's reveal. 0 before it."),
        ),
    ]
