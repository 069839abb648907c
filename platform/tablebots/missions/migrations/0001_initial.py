import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0004_visitors"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Progress",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("mission", models.SlugField(db_index=False, max_length=60)),
                ("tries", models.PositiveIntegerField(default=0)),
                (
                    "stars",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The most so far. Any pass has at least one."
                    ),
                ),
                (
                    "best_json",
                    models.JSONField(blank=True, help_text="The smallest program with that many stars.", null=True),
                ),
                ("tried_at", models.DateTimeField(default=django.utils.timezone.now, help_text="The last time.")),
                ("passed_at", models.DateTimeField(blank=True, help_text="The first time.", null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "visitor",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="accounts.visitor",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "progress",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("program_json", models.JSONField()),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("photo", "From a photo"),
                            ("text", "Typed"),
                            ("editor", "From the editor"),
                            ("copy", "Copied"),
                        ],
                        max_length=10,
                    ),
                ),
                ("chance", models.FloatField()),
                ("stars", models.PositiveSmallIntegerField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "progress",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attempts", to="missions.progress"
                    ),
                ),
            ],
            options={
                "ordering": ["made_at", "pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="progress",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("owner__isnull", False), ("visitor", None)),
                    models.Q(("owner", None), ("visitor__isnull", False)),
                    _connector="OR",
                ),
                name="progresss_have_one_maker",
            ),
        ),
        migrations.AddConstraint(
            model_name="progress",
            constraint=models.UniqueConstraint(fields=("owner", "mission"), name="one_progress_per_player"),
        ),
        migrations.AddConstraint(
            model_name="progress",
            constraint=models.UniqueConstraint(fields=("visitor", "mission"), name="one_progress_per_visitor"),
        ),
    ]
