"""Bring what release 0.1.0 kept of names into line with how they are changed now."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce, NullIf


def note_authors(apps: Apps, schema_editor: object) -> None:
    apps.get_model("leagues", "League").objects.update(named_by=F("founder"))
    entries, reports = apps.get_model("leagues", "Entry").objects, apps.get_model("operations", "Report").objects
    for pk, target in reports.filter(kind="entry").values_list("pk", "target"):
        reports.filter(pk=pk).update(bot=entries.filter(pk=target).values_list("bot", flat=True).first())


def update_entrants(apps: Apps, schema_editor: object) -> None:
    """They used to get their last names only when their entry or membership went."""
    entrants = apps.get_model("tournaments", "Entrant").objects
    for field, link, columns in [
        ("kept_bot_name", "entry", ["alias", "bot__name"]),
        ("kept_player_name", "membership", ["alias", "user__nickname", "user__username"]),
    ]:
        shown = Coalesce(*(NullIf(column, Value("")) for column in columns))
        present = apps.get_model("leagues", link).objects.filter(pk=OuterRef(link)).values(shown=shown)
        entrants.exclude(**{link: None}).update(**{field: Subquery(present)})


def number_the_history(apps: Apps, schema_editor: object) -> None:
    history = apps.get_model("admin", "LogEntry").objects
    for pk, model, id in history.values_list("pk", "content_type__model", "object_id"):
        history.filter(pk=pk).update(object_repr=f"{model} {id}"[:200])


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("leagues", "0004_kept_aliases"),
        ("operations", "0002_lasting_reports"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (note_authors, update_entrants, number_the_history)
    ]
