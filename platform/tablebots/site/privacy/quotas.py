from django.utils.translation import gettext_lazy as _

from tablebots.accounts.quotas import Rate

DOWNLOADS = Rate("data-downloads", 10, _("You have downloaded your data %(limit)d times in the last hour."))
