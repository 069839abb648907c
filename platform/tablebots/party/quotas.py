from django.utils.translation import gettext_lazy as _

from tablebots.accounts.quotas import Cap, Rate

GROUPS = Cap("party-groups", 30, _("You are in %(limit)d groups, which is the most. Leave or delete one first."))
MEMBERS = Cap("party-members", 50, _("This group is shared by %(limit)d accounts, which is the most."))
PLAYERS = Cap("party-players", 1000, _("This group has %(limit)d players, which is the most. Start a new group."))
GAMES = Cap("party-games", 3000, _("This group has %(limit)d games, which is the most. Start a new group."))
VISITORS_GAMES = Cap(
    "party-visitors-games", 20, _("You have played %(limit)d games with no account. Join to keep them, and play on.")
)
IMPORTS = Rate("party-imports", 60, _("You have checked or imported a lot of files."))
