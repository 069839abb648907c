"""The limits of leagues. `TABLEBOTS_QUOTAS` overrides each by its name."""

from django.utils.translation import gettext_lazy as _

from tablebots.accounts.quotas import Cap, Rate

LEAGUE_ENTRIES = Cap("league-entries", 2000, _("This league is full: it takes %(limit)d entries. Ask its organiser."))
SUMMIT_ENTRIES = Cap("summit-entries", 200_000, LEAGUE_ENTRIES.message)
SEASONS = Rate("seasons", 30, _("You have closed %(limit)d seasons in the last hour."))

MOST_ENTRIES_PER_PLAYER = 100
