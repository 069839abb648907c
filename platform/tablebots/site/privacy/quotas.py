from robots.messages import ngettext_lazy
from tablebots.accounts.quotas import Rate

DOWNLOADS = Rate(
    "data-downloads",
    10,
    ngettext_lazy(
        "You have downloaded your data %(limit)d time in the last hour.",
        "You have downloaded your data %(limit)d times in the last hour.",
        "limit",
    ),
)
