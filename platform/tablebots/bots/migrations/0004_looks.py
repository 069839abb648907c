from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0003_origins"),
    ]

    operations = [
        migrations.AddField(
            model_name="bot",
            name="look",
            field=models.CharField(
                blank=True, help_text="Six digits. Without them, its name gives its face.", max_length=6
            ),
        ),
    ]
