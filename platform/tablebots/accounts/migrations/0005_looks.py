from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_visitors"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="look",
            field=models.CharField(blank=True, help_text="Their robot's: see `kit.portraits`.", max_length=6),
        ),
        migrations.AddField(
            model_name="user",
            name="muted",
            field=models.BooleanField(blank=True, help_text="Until they say, only class accounts are.", null=True),
        ),
        migrations.AddField(
            model_name="visitor",
            name="look",
            field=models.CharField(blank=True, help_text="Their robot's: see `kit.portraits`.", max_length=6),
        ),
        migrations.AddField(
            model_name="visitor",
            name="muted",
            field=models.BooleanField(blank=True, help_text="Until they say, only class accounts are.", null=True),
        ),
    ]
