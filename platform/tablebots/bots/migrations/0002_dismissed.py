from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bots", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="botversion",
            name="dismissed",
            field=models.BooleanField(default=False, help_text="It failed, and its owner has put it aside."),
        ),
    ]
