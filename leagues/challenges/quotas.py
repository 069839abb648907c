"""How many challenges and answers are kept. The seconds that an answer takes count as the simulator's."""

from django.utils.translation import gettext_lazy as _

from tablebots.accounts.quotas import Cap, Rate

CHALLENGES = Cap("challenges", 50, _("You have %(limit)d challenges open, which is the most. End one to make room."))
KEPT_ANSWERS = Cap("kept-answers", 2000, _("This bot has been beaten %(limit)d times, so its challenge is full."))
ANSWERS = Rate("answers", 1000, _("%(limit)d challenges were answered from here in the last hour."))
