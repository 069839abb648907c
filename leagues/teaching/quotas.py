"""The limits of teaching. `TABLEBOTS_QUOTAS` overrides each by its name."""

from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from robots.messages import ngettext_lazy
from tablebots.accounts.quotas import Cap, Rate

ASSIGNMENTS = Cap(
    "assignments",
    100,
    ngettext_lazy(
        "A class can have %(limit)d assignment. Take an old one back first.",
        "A class can have %(limit)d assignments. Take an old one back first.",
        "limit",
    ),
)
COMMENTS = Cap(
    "comments",
    200,
    ngettext_lazy(
        "A pupil can have %(limit)d comment. Delete an old one first.",
        "A pupil can have %(limit)d comments. Delete an old one first.",
        "limit",
    ),
)
OWN_MISSIONS = Cap(
    "own-missions",
    60,
    ngettext_lazy(
        "A class can have %(limit)d mission of its own. Delete an old one first.",
        "A class can have %(limit)d missions of its own. Delete an old one first.",
        "limit",
    ),
)
SEARCH_SECONDS = Rate("search-seconds", 90, _("The search needs a rest."), timedelta(minutes=10))
