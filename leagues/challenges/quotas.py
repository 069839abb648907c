"""How many challenges and answers are kept. The seconds that an answer takes count as the simulator's."""

from robots.messages import ngettext_lazy
from tablebots.accounts.quotas import Cap, Rate

CHALLENGES = Cap(
    "challenges",
    50,
    ngettext_lazy(
        "You have %(limit)d challenge open, which is the most. End one to make room.",
        "You have %(limit)d challenges open, which is the most. End one to make room.",
        "limit",
    ),
)
KEPT_ANSWERS = Cap(
    "kept-answers",
    2000,
    ngettext_lazy(
        "This bot has been beaten %(limit)d time, so its challenge is full.",
        "This bot has been beaten %(limit)d times, so its challenge is full.",
        "limit",
    ),
)
ANSWERS = Rate(
    "answers",
    1000,
    ngettext_lazy(
        "%(limit)d challenge was answered from here in the last hour.",
        "%(limit)d challenges were answered from here in the last hour.",
        "limit",
    ),
)
