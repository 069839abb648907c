from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0007_members_as_listed"),
    ]

    operations = [
        migrations.AddField(
            model_name="finalstanding",
            name="kept_look",
            field=models.CharField(blank=True, max_length=6),
        ),
    ]
