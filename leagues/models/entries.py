import uuid
from functools import cached_property
from typing import TYPE_CHECKING, Self

from django.apps import apps
from django.db import models
from django.db.models import F, OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.models.leagues import League, Membership
from tablebots.accounts.models import User, Viewer
from tablebots.bots.models import Bot, BotVersion
from tablebots.kit.names import LONGEST_NAME
from tablebots.kit.portraits import own_look

if TYPE_CHECKING:
    from leagues.models.ladder import Standing


class EntryQuerySet(models.QuerySet["Entry"]):
    def visible_to(self, user: Viewer) -> Self:
        """Entries whose names and behaviour the user may see. Their cards are another matter."""
        return self.filter(league__in=League.objects.visible_to(user)).exclude(bot__owner__is_active=False)

    def owned_by(self, user: Viewer) -> Self:
        return self.filter(bot__owner=user) if isinstance(user, User) else self.none()

    def with_names(self) -> Self:
        """Fetch what `name`, `player` and `player_name` need."""
        return self.select_related("bot", "membership__user")

    def with_places(self) -> Self:
        """Fetch what `name`, `version` and `place` need. Each further table makes a query markedly slower to build."""
        return self.select_related("bot", "version", "standing")

    def in_full(self) -> Self:
        return self.with_names().with_places().select_related("league")

    def waiting(self) -> Self:
        """Entries whose present version is not in the standings yet."""
        unranked = Q(standing__isnull=True) | ~Q(standing__contender=F("contender"))
        return self.filter(unranked & ~Q(climb__stage="ranked"))

    def best_first(self) -> Self:
        """In the ladder's order, and then those that have no rank yet, oldest first."""
        scores = apps.get_model("leagues", "Score").objects.filter(climb=OuterRef("climb"), summit__state="current")
        on_a_summit = [Subquery(scores.values(column)).desc(nulls_last=True) for column in ("points", "wins")]
        return self.order_by(F("standing__position").asc(nulls_last=True), *on_a_summit, "climb", "created_at", "pk")


class Entry(models.Model):
    """A bot's place in a league. It keeps its id and its history when another version takes over."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    league = models.ForeignKey(League, models.CASCADE, related_name="entries")
    membership = models.ForeignKey(Membership, models.CASCADE, null=True, blank=True, related_name="entries")
    bot = models.ForeignKey(Bot, models.CASCADE, related_name="entries")
    version = models.ForeignKey(BotVersion, models.CASCADE, related_name="entries")
    contender = models.ForeignKey("leagues.Contender", models.PROTECT, related_name="entries")
    alias = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="An organiser's name for the bot.")
    created_at = models.DateTimeField(default=timezone.now)
    entered_at = models.DateTimeField(default=timezone.now, help_text="When the present version was entered.")

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["league", "bot"], name="one_entry_per_bot")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:entry", args=[self.pk])

    def shows_cards_to(self, user: Viewer) -> bool:
        """As `BotVersion.objects.visible_to`, without a query."""
        if self.is_house or self.bot.owner_id == user.pk:
            return True
        return self.version.published and not getattr(user, "is_pupil", False)

    @property
    def name(self) -> str:
        return self.alias or self.bot.name

    @property
    def look(self) -> str:
        return own_look(self.name, self.bot.look)

    @property
    def is_renamed(self) -> bool:
        """Whether the league shows a name of its own, for the bot or for its player."""
        return self.name != self.bot.name or bool(self.membership and self.membership.alias)

    @property
    def place(self) -> "Standing | None":
        """Its row in the table, once its present version has one."""
        standing: Standing | None = getattr(self, "standing", None)
        if standing is None and self.league.is_summit:
            standing = self.summit_place
        return standing if standing and standing.contender_id == self.contender_id else None

    @cached_property
    def summit_place(self) -> "Standing | None":
        """For several entries of one league, `SummitTable.fill_in` sets it with fewer queries."""
        summit = self.league.summits.current()
        return next(iter(summit.table().rows_of([self.pk])), None) if summit else None

    @property
    def is_house(self) -> bool:
        return self.membership_id is None

    @property
    def player(self) -> User | None:
        return self.membership.user if self.membership else None

    @property
    def player_name(self) -> str:
        return self.membership.name if self.membership else _("House bot")


class KeptAliasQuerySet(models.QuerySet["KeptAlias"]):
    def take(self) -> str:
        """The alias, if there is one. It isn't kept here any longer."""
        alias = self.values_list("alias", flat=True).first()
        if alias:
            self.delete()
        return alias or ""


class KeptAlias(models.Model):
    """An organiser's name for a bot or a member who has left the league. They have it again if they come back."""

    league = models.ForeignKey(League, models.CASCADE, related_name="kept_aliases")
    player = models.ForeignKey(User, models.CASCADE, related_name="kept_aliases")
    bot = models.ForeignKey(Bot, models.CASCADE, null=True, blank=True, related_name="kept_aliases")  # None: a member.
    alias = models.CharField(max_length=LONGEST_NAME)

    objects = KeptAliasQuerySet.as_manager()

    @property
    def name(self) -> str:
        return self.alias
