import uuid
from datetime import date
from typing import Self
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from leagues import codes
from robots.messages import Sentence, gettext_noop
from tablebots.accounts.models import User, Viewer
from tablebots.kit import rows
from tablebots.kit.given_names import LEAGUE_ALIAS, PLAYER_ALIAS, MayHaveGivenName, given, numbered
from tablebots.kit.names import LONGEST_NAME

OPEN_SLUG = "open"
SUMMIT_SLUG = "summit"
BUILT_IN_SLUGS = (SUMMIT_SLUG, OPEN_SLUG)
BUILT_IN_NAMES = {
    # Translators: The name of a league that every site has: the top of a mountain. Sentences put it after "in".
    SUMMIT_SLUG: Sentence("title.summit", gettext_noop("The Summit"))(),
    # Translators: The name of a league that every site has, and that anyone may enter.
    OPEN_SLUG: Sentence("title.open-league", gettext_noop("Open League"))(),
}


class LeagueQuerySet(models.QuerySet["League"]):
    def visible_to(self, user: Viewer) -> Self:
        """Public leagues and the user's own. A pupil sees only their own."""
        public = Q(visibility=League.Visibility.PUBLIC)
        if not isinstance(user, User):
            return self.filter(public)
        joined = Q(pk__in=user.memberships.values("league"))
        return self.filter(joined if user.is_pupil else joined | public)

    def joined_by(self, user: Viewer) -> Self:
        return self.filter(pk__in=user.memberships.values("league")) if isinstance(user, User) else self.none()

    def organised_by(self, user: Viewer) -> Self:
        """The site's staff organise the built-in leagues."""
        if not isinstance(user, User):
            return self.none()
        organised = Q(pk__in=user.memberships.filter(role=Membership.Role.ORGANISER).values("league"))
        return self.filter(organised | Q(slug__in=BUILT_IN_SLUGS) if user.is_staff else organised)


class League(MayHaveGivenName):
    class Visibility(models.TextChoices):
        PUBLIC = "public", pgettext_lazy("league", "Public")
        PRIVATE = "private", pgettext_lazy("league", "Private")

    class Scoring(models.TextChoices):
        SUMMIT = "summit", _("Against the guards and the leaders")
        EVERYONE = "everyone", _("Against every other bot")

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=LONGEST_NAME)
    visibility = models.CharField(max_length=10, choices=Visibility)
    join_code = models.CharField(max_length=codes.CODE_LENGTH, unique=True, default=codes.new_code)
    time_zone = models.CharField(max_length=64, default="UTC")
    language = models.CharField(
        max_length=20, blank=True, help_text="Of its class accounts, slips and projector. Empty for each reader's own."
    )
    scoring = models.CharField(max_length=10, choices=Scoring, default=Scoring.EVERYONE)
    next_scoring = models.CharField(max_length=10, choices=Scoring, blank=True, help_text="From the next season.")
    entries_per_player = models.PositiveSmallIntegerField(default=1)
    house_bots = models.BooleanField(default=False)
    card_limit = models.PositiveSmallIntegerField(null=True, blank=True)
    coach = models.BooleanField(default=True)
    coach_changes = models.BooleanField(default=True, help_text="Without them, the coach only explains.")
    frozen = models.BooleanField(default=False, help_text="Players can't enter, replace or withdraw a bot.")
    founder = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="founded_leagues")
    named_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    blocked = models.ManyToManyField(User, blank=True, related_name="+", help_text="Removed, and may not rejoin.")
    created_at = models.DateTimeField(default=timezone.now)
    moved_on = models.DateField(null=True, blank=True, help_text="The last day on which the standings changed.")

    objects = LeagueQuerySet.as_manager()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(entries_per_player__gte=1), name="players_may_enter")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:standings", args=[self.slug])

    def name_as_given(self) -> str:
        return given(self.name, BUILT_IN_NAMES[self.slug]) if self.is_built_in else numbered(self.name, LEAGUE_ALIAS)

    @property
    def is_public(self) -> bool:
        return self.visibility == League.Visibility.PUBLIC

    @property
    def is_summit(self) -> bool:
        """Whether it has summit scoring."""
        return self.scoring == League.Scoring.SUMMIT

    @property
    def is_built_in(self) -> bool:
        return self.slug in BUILT_IN_SLUGS

    @property
    def is_open_league(self) -> bool:
        return self.slug == OPEN_SLUG

    @property
    def is_class(self) -> bool:
        return not self.is_public and self.memberships.filter(user__is_pupil=True).exists()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def spaced_code(self) -> str:
        return codes.spaced(self.join_code)

    def is_organiser(self, user: Viewer) -> bool:
        return League.objects.organised_by(user).filter(pk=self.pk).exists()

    def lock(self) -> None:
        """Hold the league's row until the transaction ends, and read it afresh.

        Locks are taken in this order: account, bot, league, jobs.
        """
        rows.lock(self)


class MembershipQuerySet(models.QuerySet["Membership"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.filter(league__in=League.objects.visible_to(user), user__is_active=True)

    def listed(self) -> Self:
        """Organisers first, then in the order of joining."""
        return self.filter(user__is_active=True).select_related("user", "league").order_by("role", "joined_at", "pk")


class Membership(models.Model):
    class Role(models.TextChoices):
        PLAYER = "player", _("Player")
        ORGANISER = "organiser", _("Organiser")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    alias = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="An organiser's name for the player.")
    joined_at = models.DateTimeField(default=timezone.now)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="one_membership_per_league")]
        indexes = [models.Index(fields=["league", "role", "joined_at", "id"], name="members_as_listed")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """What this league calls the player."""
        return numbered(self.alias, PLAYER_ALIAS) or self.user.name

    @property
    def is_organiser(self) -> bool:
        return self.role == Membership.Role.ORGANISER
