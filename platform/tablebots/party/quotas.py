from django.utils.translation import gettext_lazy as _

from robots.messages import ngettext_lazy
from tablebots.accounts.quotas import Cap, Rate

GROUPS = Cap(
    "party-groups",
    30,
    ngettext_lazy(
        "You are in %(limit)d group, which is the most. Leave or delete one first.",
        "You are in %(limit)d groups, which is the most. Leave or delete one first.",
        "limit",
    ),
)
MEMBERS = Cap(
    "party-members",
    50,
    ngettext_lazy(
        "This group is shared by %(limit)d account, which is the most.",
        "This group is shared by %(limit)d accounts, which is the most.",
        "limit",
    ),
)
PLAYERS = Cap(
    "party-players",
    1000,
    ngettext_lazy(
        "This group has %(limit)d player, which is the most. Start a new group.",
        "This group has %(limit)d players, which is the most. Start a new group.",
        "limit",
    ),
)
GAMES = Cap(
    "party-games",
    3000,
    ngettext_lazy(
        "This group has %(limit)d game, which is the most. Start a new group.",
        "This group has %(limit)d games, which is the most. Start a new group.",
        "limit",
    ),
)
VISITORS_GAMES = Cap(
    "party-visitors-games",
    20,
    ngettext_lazy(
        "You have played %(limit)d game with no account. Join to keep it, and play on.",
        "You have played %(limit)d games with no account. Join to keep them, and play on.",
        "limit",
    ),
)
IMPORTS = Rate("party-imports", 60, _("You have checked or imported a lot of files."))
