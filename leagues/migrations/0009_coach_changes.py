from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0008_kept_looks")]

    operations = [
        migrations.AddField(
            model_name="league",
            name="coach_changes",
            field=models.BooleanField(default=True, help_text="Without them, the coach only explains."),
        ),
    ]
