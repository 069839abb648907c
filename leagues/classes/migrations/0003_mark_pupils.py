from django.apps.registry import Apps
from django.db import migrations

from leagues.classes.models import mark_of


def mark_pupils(apps: Apps, _editor: object) -> None:
    """By the names that they have now: what they were first called is not known."""
    marks = apps.get_model("classes", "RegisterMark")
    pupils = apps.get_model("leagues", "Membership").objects.filter(user__is_pupil=True)
    marks.objects.bulk_create(
        marks(membership_id=pupil, mark=mark_of(league, nickname))
        for pupil, league, nickname in pupils.values_list("pk", "league", "user__nickname")
    )


class Migration(migrations.Migration):
    dependencies = [("classes", "0002_register_marks")]

    operations = [migrations.RunPython(mark_pupils, migrations.RunPython.noop)]
