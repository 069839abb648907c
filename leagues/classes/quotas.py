"""The limits on guessing slips. `TABLEBOTS_QUOTAS` overrides each by its name."""

from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from tablebots.accounts.guessing import CodeLock
from tablebots.accounts.quotas import Rate

# A class shares one address. One tablet can spend only a sixth of the address's guesses, so it can't lock the rest out.
TABLET_SLIP_GUESSES = Rate(
    "tablet-slip-guesses",
    10,
    _("Too many wrong codes were tried here. Scanning the square on your slip still works."),
    timedelta(minutes=2),
)
SLIP_GUESSES = Rate(
    "slip-guesses",
    300,
    _("Too many wrong codes were tried on this network. Scanning the square on your slip still works."),
    timedelta(minutes=10),
)
SLIPS = CodeLock(TABLET_SLIP_GUESSES, SLIP_GUESSES)
