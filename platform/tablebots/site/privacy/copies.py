"""The database's own files keep copies of names too: see `kit.renaming`."""

from collections.abc import Sequence

from django.db import models, transaction

from tablebots.kit.renaming import Change, on_erase, on_rename
from tablebots.site.privacy import scrubbing
from tablebots.site.privacy.jobs import scrub_names


@on_rename(models.Model)
def scrub_after_taking_down(change: Change[models.Model]) -> None:
    if change.for_good:
        scrub_after_erasing([change.row])


@on_erase(models.Model)
def scrub_after_erasing(_rows: Sequence[models.Model]) -> None:
    if scrubbing.is_needed():
        transaction.on_commit(scrub_names.request)
