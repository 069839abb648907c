"""The limits of teaching. `TABLEBOTS_QUOTAS` overrides each by its name."""

from django.utils.translation import gettext_lazy as _

from tablebots.accounts.quotas import Cap

ASSIGNMENTS = Cap("assignments", 100, _("A class can have %(limit)d assignments. Take an old one back first."))
COMMENTS = Cap("comments", 200, _("A pupil can have %(limit)d comments. Delete an old one first."))
