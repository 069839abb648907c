from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.models import Max


def make_visitors(apps: Any, schema_editor: Any) -> None:
    drafts = apps.get_model("workshop", "Draft").objects.using(schema_editor.connection.alias)
    visitors = apps.get_model("accounts", "Visitor").objects.using(schema_editor.connection.alias)
    for id, last in drafts.exclude(visit=None).values_list("visit").annotate(Max("made_at")):
        visitors.create(id=id, seen_at=last)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_visitors"),
        ("workshop", "0002_fault_wording"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(model_name="draft", name="drafts_have_one_maker"),
        migrations.RunPython(make_visitors, migrations.RunPython.noop),
        migrations.RenameField(model_name="draft", old_name="visit", new_name="visitor"),
        migrations.AlterField(
            model_name="draft",
            name="visitor",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to="accounts.visitor",
            ),
        ),
        migrations.AlterField(
            model_name="draft",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="%(class)ss",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="draft",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("owner__isnull", False), ("visitor", None)),
                    models.Q(("owner", None), ("visitor__isnull", False)),
                    _connector="OR",
                ),
                name="drafts_have_one_maker",
            ),
        ),
    ]
