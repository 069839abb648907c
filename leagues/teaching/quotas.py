"""The limits of teaching. `TABLEBOTS_QUOTAS` overrides each by its name."""

from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from tablebots.accounts.quotas import Cap, Rate

ASSIGNMENTS = Cap("assignments", 100, _("A class can have %(limit)d assignments. Take an old one back first."))
COMMENTS = Cap("comments", 200, _("A pupil can have %(limit)d comments. Delete an old one first."))
OWN_MISSIONS = Cap("own-missions", 60, _("A class can have %(limit)d missions of its own. Delete an old one first."))
SEARCH_SECONDS = Rate("search-seconds", 90, _("The search needs a rest."), timedelta(minutes=10))
