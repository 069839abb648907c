from django.utils.translation import gettext_lazy as _

from tablebots.accounts.quotas import Rate

REPORTS = Rate("reports", 60, _("Thank you, we have had many reports from you."))
