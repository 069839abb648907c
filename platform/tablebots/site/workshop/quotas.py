"""The workshop's own limits. Its seconds of work are limited in `accounts.quotas`."""

from django.utils.translation import gettext_lazy as _

from robots.messages import ngettext_lazy
from tablebots.accounts.quotas import Cap, Rate

DRAFTS = Rate(
    "drafts",
    1000,
    ngettext_lazy(
        "The simulator was sent %(limit)d new bot from here in the last hour.",
        "The simulator was sent %(limit)d new bots from here in the last hour.",
        "limit",
    ),
)
SIMULATOR_PHOTOS = Rate(
    "simulator-photos",
    100,
    ngettext_lazy(
        "The simulator was sent %(limit)d photo from here in the last hour.",
        "The simulator was sent %(limit)d photos from here in the last hour.",
        "limit",
    ),
)
WAITING_PHOTOS = Cap("waiting-photos", 40, _("Lots of photos are waiting to be read. Try again in a minute."))
