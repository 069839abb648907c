"""How much tournament work one league or organiser may ask for."""

from django.utils.translation import gettext_lazy as _

from tablebots.accounts.quotas import Cap, Rate

UNFINISHED_TOURNAMENTS = Cap(
    "unfinished-tournaments", 20, _("This league has %(limit)d tournaments waiting or running. Cancel one, or wait.")
)
NEW_TOURNAMENTS = Rate("new-tournaments", 120, _("You have set up %(limit)d tournaments in the last hour."))
SCHEDULES = Cap("schedules", 10, _("This league has %(limit)d regular events, which is the most. Delete one first."))
