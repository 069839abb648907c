"""The limits of leagues. `TABLEBOTS_QUOTAS` overrides each by its name."""

from robots.messages import ngettext_lazy
from tablebots.accounts.quotas import Cap, Rate

LEAGUE_ENTRIES = Cap(
    "league-entries",
    2000,
    ngettext_lazy(
        "This league is full: it takes %(limit)d entry. Ask its organiser.",
        "This league is full: it takes %(limit)d entries. Ask its organiser.",
        "limit",
    ),
)
SUMMIT_ENTRIES = Cap("summit-entries", 200_000, LEAGUE_ENTRIES.message)
SEASONS = Rate(
    "seasons",
    30,
    ngettext_lazy(
        "You have closed %(limit)d season in the last hour.",
        "You have closed %(limit)d seasons in the last hour.",
        "limit",
    ),
)

MOST_ENTRIES_PER_PLAYER = 100
