from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from leagues.models import League
from tablebots.accounts.models import User
from tablebots.bots.models import Bot

LONGEST_REPORTED_NAME = 200
LONGEST_NOTE = 1000
GONE_NAME = "•••"


class Report(models.Model):
    """Someone thinks that a public name is rude, or gives a child away. Who reported it is not kept."""

    class Kind(models.TextChoices):
        ENTRY = "entry", pgettext_lazy("admin", "Entry")
        LEAGUE = "league", gettext_lazy("League")
        PLAYER = "player", gettext_lazy("Player")
        TEAM = "team", pgettext_lazy("players who play together", "Team")
        OTHER = "other", pgettext_lazy("admin", "Other")

    kind = models.CharField(max_length=10, choices=Kind)
    target = models.CharField(max_length=50, blank=True, help_text="The primary key of what has the name.")
    name = models.CharField(max_length=LONGEST_REPORTED_NAME, help_text="As it read then.")
    player = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Who chose it."
    )
    bot = models.ForeignKey(
        Bot, models.SET_NULL, null=True, blank=True, related_name="+"
    )  # Its entry may be withdrawn.
    # Set if a quoted name is this league's own for the player or the bot. Then an organiser chose it.
    alias_of = models.ForeignKey(League, models.SET_NULL, null=True, blank=True, related_name="+")
    note = models.TextField(blank=True)
    created_at = models.DateTimeField("reported", default=timezone.now)
    closed_at = models.DateTimeField("dealt with", null=True, blank=True)

    def __str__(self) -> str:
        bot, by, player = self.name.partition(", by ")
        if by and self.kind == self.Kind.ENTRY:
            return _("%(bot)s, by %(player)s") % {"bot": bot, "player": player}
        return self.name or GONE_NAME

    def quotes_bot(self, name: str) -> bool:
        return self.name.startswith(f"{name}, by ")

    def quotes_player(self, name: str) -> bool:
        return self.name == name or self.name.endswith(f", by {name}")
