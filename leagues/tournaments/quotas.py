"""How much tournament work one league or organiser may ask for."""

from robots.messages import ngettext_lazy
from tablebots.accounts.quotas import Cap, Rate

UNFINISHED_TOURNAMENTS = Cap(
    "unfinished-tournaments",
    20,
    ngettext_lazy(
        "This league has %(limit)d tournament waiting or running. Cancel one, or wait.",
        "This league has %(limit)d tournaments waiting or running. Cancel one, or wait.",
        "limit",
    ),
)
NEW_TOURNAMENTS = Rate(
    "new-tournaments",
    120,
    ngettext_lazy(
        "You have set up %(limit)d tournament in the last hour.",
        "You have set up %(limit)d tournaments in the last hour.",
        "limit",
    ),
)
SCHEDULES = Cap(
    "schedules",
    10,
    ngettext_lazy(
        "This league has %(limit)d regular event, which is the most. Delete one first.",
        "This league has %(limit)d regular events, which is the most. Delete one first.",
        "limit",
    ),
)
