"""A game's date is the players', which can be a day from the server's."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tablebots.kit.refusals import Refusal

EARLIEST_DATE = date(2000, 1, 1)  # Only to catch a mistyped year.
DAY = timedelta(days=1)


def players_today(said: str | None) -> date:
    """The date that `today.js` sent with a form, unless the device's clock is plainly wrong."""
    here = timezone.localdate()
    return next((day for day in (here - DAY, here + DAY) if day.isoformat() == said), here)


def check_date(played_on: date, *, today: date | None = None) -> None:
    """Where the players' today isn't known, it may be the server's tomorrow."""
    if not EARLIEST_DATE <= played_on <= (today or timezone.localdate() + DAY):
        raise Refusal(_("Check the date: it must be between the year 2000 and today."), field="played_on")
