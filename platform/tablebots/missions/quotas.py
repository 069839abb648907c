from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from tablebots.accounts.quotas import Quota, Rate

ATTEMPTS = Quota("attempts", 50, _("Each mission keeps %(limit)d of your attempts: the first, and the newest."))
MISSION_SECONDS = Rate("mission-seconds", 60, _("The judge needs a rest."), timedelta(minutes=10))
# Visitors count by address, and a class of 30 may share one.
VISITORS_MISSION_SECONDS = Rate("visitors-mission-seconds", 480, _("The judge needs a rest."), timedelta(minutes=10))
