"""What this app keeps of names: see `kit.renaming`."""

from collections.abc import Sequence

from django.db import models

from tablebots.accounts.bans import subject_of
from tablebots.accounts.models import Ban
from tablebots.kit.renaming import on_erase


@on_erase(models.Model)
def lift_bans(holders: Sequence[models.Model]) -> None:
    Ban.objects.filter(subject__in=map(subject_of, holders)).delete()
