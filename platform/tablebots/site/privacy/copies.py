"""The database's own files keep copies of names too: see `kit.renaming`."""

from collections.abc import Sequence

from django.db import models, transaction

from tablebots.bots.models import Bot
from tablebots.kit.renaming import Change, on_erase, on_rename
from tablebots.party.models import Game
from tablebots.site.privacy import scrubbing
from tablebots.site.privacy.jobs import scrub_names


@on_rename(models.Model)
def scrub_after_taking_down(change: Change[models.Model]) -> None:
    if change.for_good:
        _scrub()


@on_erase(models.Model)
def scrub_after_erasing(rows: Sequence[models.Model]) -> None:
    if any(map(_takes_a_name_along, rows)):
        _scrub()


def _takes_a_name_along(row: models.Model) -> bool:
    if isinstance(row, Game):
        return bool(row.place or row.note)
    return not isinstance(row, Bot)  # Those go all through a lesson, and past results keep their names anyway.


def _scrub() -> None:
    if scrubbing.is_needed():
        transaction.on_commit(scrub_names.request)
