import uuid
from functools import cached_property
from typing import Self

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from leagues.models import League, Membership
from robots.engine import Program
from tablebots.accounts.models import Made, Maker, User, Viewer
from tablebots.bots.models import Bot, BotVersion
from tablebots.kit.portraits import own_look


def in_reach_of(user: Viewer, player: str) -> Q:
    """Rows whose `player` may meet this user. If either is a pupil, that takes a league which they share."""
    fellows = Q(
        **{f"{player}__in": Membership.objects.filter(league__in=League.objects.joined_by(user)).values("user")}
    )
    if isinstance(user, User) and user.is_pupil:
        return fellows | Q(**{player: user})
    return fellows | Q(**{f"{player}__is_pupil": False})


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def open(self) -> Self:
        return self.filter(ended_at=None)

    def owned_by(self, user: Viewer) -> Self:
        return self.filter(version__bot__owner=user) if isinstance(user, User) else self.none()

    def visible_to(self, user: Viewer) -> Self:
        """For someone who has the id, which is the link's secret. Only its owner sees one that has ended."""
        theirs = Q(in_reach_of(user, "version__bot__owner"), ended_at=None, version__bot__owner__is_active=True)
        found = self.filter(theirs | Q(version__bot__owner=user) if isinstance(user, User) else theirs)
        return found.select_related("version__bot__owner")


class Challenge(models.Model):
    """It keeps no name of its own, so it follows every renaming."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    version = models.ForeignKey(BotVersion, models.CASCADE, related_name="challenges")
    tries = models.PositiveIntegerField(default=0, help_text="Others' answers, also those that are no longer kept.")
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version"], condition=Q(ended_at=None), name="one_open_challenge")
        ]

    def get_absolute_url(self) -> str:
        return reverse("challenges:challenge", args=[self.pk])

    @property
    def name(self) -> str:
        return self.version.bot.name

    @property
    def look(self) -> str:
        return own_look(self.name, self.version.bot.look)

    @property
    def owner(self) -> User:
        assert self.version.bot.owner is not None
        return self.version.bot.owner

    @property
    def ticket(self) -> str:
        """Its bot's name in a link to the simulator."""
        return f"c.{self.pk.hex}"


class AnswerQuerySet(models.QuerySet["Answer"]):
    def given_by(self, maker: Maker) -> Self:
        return self.filter(maker.rows)

    def winning(self) -> Self:
        return self.filter(win__gt=F("loss"))

    def best_first(self) -> Self:
        return self.order_by(F("loss") - F("win"), "created_at")

    def that_beat(self, owner: Viewer) -> Self:
        """What a challenge's owner is told of. An answer that lost is its sender's own affair."""
        if not isinstance(owner, User):
            return self.none()
        others = self.exclude(owner=owner).exclude(owner__is_active=False)
        return others.winning().filter(challenge__version__bot__owner=owner)

    def visible_to(self, maker: Maker) -> Self:
        """Answers whose games the maker may watch. Only those `given_by` them show their cards."""
        viewer = maker.user or AnonymousUser()
        given = Q(maker.rows, challenge__in=Challenge.objects.visible_to(viewer))
        found = self.filter(given | Q(pk__in=Answer.objects.that_beat(viewer)))
        return found.select_related("challenge__version__bot__owner", "owner", "bot")


class Answer(Made):
    """A program that was sent against a challenge, with its odds. Nobody types a name for it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="answers")
    bot = models.ForeignKey(
        Bot, models.CASCADE, null=True, blank=True, related_name="+", help_text="If it began as one."
    )
    program_json = models.JSONField()
    digest = models.CharField(max_length=64)
    win = models.FloatField()
    loss = models.FloatField()
    exact = models.BooleanField()
    seed = models.BigIntegerField(help_text="Of a game that ends as the odds lean.")
    created_at = models.DateTimeField(default=timezone.now)

    objects = AnswerQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("challenges:answer", args=[self.pk])

    @cached_property
    def program(self) -> Program:
        return Program.from_json(self.program_json)

    @property
    def draw(self) -> float:
        return max(0.0, 1 - (self.win + self.loss))

    @property
    def beaten(self) -> bool:
        """Whether it beats the challenge's bot: it wins more often than it loses."""
        return self.win > self.loss

    @property
    def sender(self) -> Maker:
        return Maker(self.owner, self.visitor)

    @property
    def ticket(self) -> str:
        return f"a.{self.pk.hex}"
