import copy
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leagues.models.leagues import League
from robots.engine import Weight
from robots.messages import Message, Sentence, wording_of
from tablebots.accounts.models import User, Viewer
from tablebots.kit.given_names import PLAYER_ALIAS, built_in_name, numbered
from tablebots.kit.names import LONGEST_NAME
from tablebots.kit.wording import say

UNNAMED_SEASON = Sentence("title.season", gettext_noop("Season %(number)d"))


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    scoring = models.CharField(max_length=10, choices=League.Scoring, default=League.Scoring.EVERYONE)
    started_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField(null=True, blank=True)
    waiting_since = models.DateTimeField(null=True, blank=True, help_text="Set if its last entries held it up.")
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "number"], name="season_numbers_differ"),
            models.UniqueConstraint(fields=["league"], condition=Q(closed_at=None), name="one_season_at_a_time"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("leagues:season", args=[self.league.slug, self.number])

    def rows(self, weight: Weight = Weight.HEAVY) -> "models.QuerySet[FinalStanding]":
        """The final table, best first. It is empty until the season has closed. For a lighter one, see `in_table`."""
        rows = self.table.select_related("player").order_by("position")
        return rows if weight is Weight.HEAVY else rows.filter(cards__lte=weight.most_cards)

    @property
    def title(self) -> str:
        return say(self.trophy_title)

    @property
    def trophy_title(self) -> str:
        """The title before it is put into anyone's language."""
        return self.name or UNNAMED_SEASON(number=self.number)

    @property
    def is_closing(self) -> bool:
        """Its time is up, and it waits for the last entries to be scored."""
        return self.closed_at is None and self.closes_at is not None and self.closes_at <= timezone.now()


class FinalStanding(models.Model):
    """A row of a closed season's table. Only its names can change: they go when their player does."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="table")
    position = models.PositiveIntegerField()
    rank = models.PositiveIntegerField()
    podium_place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="1 to 3: see `fill_podium`.")
    player = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="final_standings")
    is_house = models.BooleanField()
    entry_id = models.UUIDField(db_index=True, help_text="So that an organiser's renaming reaches it.")
    kept_bot_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    kept_player_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    kept_look = models.CharField(max_length=6, blank=True)
    score = models.FloatField(null=True)
    win = models.FloatField(null=True)
    draw = models.FloatField(null=True)
    loss = models.FloatField(null=True)
    exact = models.BooleanField()
    cards = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Release 0.1.0 didn't keep it.")
    trial = models.FloatField(null=True, blank=True, help_text="Under summit scoring.")
    leader = models.BooleanField(default=False)
    lighter_places = models.JSONField(default=dict, blank=True, help_text="By weight: its rank and podium place.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "position"], name="final_positions_differ")]

    def __str__(self) -> str:
        return self.kept_bot_name

    def in_table(self, weight: Weight) -> Self:
        """This row as it stood in the table of a weight. Don't save it."""
        if weight is Weight.HEAVY:
            return self
        row = copy.copy(self)
        row.rank, row.podium_place = self.lighter_places[weight]
        return row

    @property
    def weight(self) -> Weight | None:
        return Weight.of(self.cards) if self.cards else None

    @property
    def trophy_place(self) -> int | None:
        """A house bot wins no trophy, nor does a bot that had no opponent."""
        return None if self.is_house or self.score is None else self.podium_place

    @property
    def is_named(self) -> bool:
        return self.is_house or (self.player is not None and self.player.is_active)

    @property
    def bot_name(self) -> str:
        if self.is_house:
            return built_in_name(self.kept_bot_name)
        return self.kept_bot_name if self.is_named else _("A retired bot")

    @property
    def look(self) -> str:
        return self.kept_look if self.is_named else ""

    @property
    def player_name(self) -> str:
        if self.is_house:
            return _("House bot")
        return numbered(self.kept_player_name, PLAYER_ALIAS) if self.is_named else _("A former player")


class TrophyQuerySet(models.QuerySet["Trophy"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.filter(league__in=League.objects.visible_to(user), player__is_active=True)

    def newest_first(self) -> Self:
        return self.select_related("league").order_by("-awarded_at", "-pk")

    def retitle(self, title: str) -> None:
        """Pass the `trophy_title` of the season or tournament."""
        self.update(title=title, title_wording=wording_of(title))


class Trophy(models.Model):
    """A first, second or third place in a season or a tournament."""

    league = models.ForeignKey(League, models.CASCADE, related_name="trophies")
    player = models.ForeignKey(User, models.CASCADE, related_name="trophies")
    place = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=200, help_text="The name of the season or tournament.")
    title_wording = models.JSONField(null=True, blank=True, help_text="For a title that nobody typed: its code.")
    weight = models.CharField(max_length=10, blank=True, help_text="The table it was won in, if each had trophies.")
    bot_name = models.CharField(max_length=LONGEST_NAME)
    link = models.CharField(max_length=200, help_text="The path of the page where it was won.")
    key = models.CharField(max_length=200, unique=True, help_text="What it is for, so that it is awarded once.")
    awarded_at = models.DateTimeField(default=timezone.now)

    objects = TrophyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "trophies"
        constraints = [models.CheckConstraint(condition=Q(place__in=[1, 2, 3]), name="trophies_are_for_the_top_three")]

    def __str__(self) -> str:
        return f"{self.place}. {self.title}"

    @property
    def worded_title(self) -> str:
        return say(Message(self.title, self.title_wording))
