import uuid
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.utils import timezone

from tablebots.kit.given_names import PLAYER_ALIAS, numbered
from tablebots.kit.looks import ROOKIE
from tablebots.kit.names import LONGEST_NAME, holder_of, name_key
from tablebots.kit.portraits import look_for, own_look


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.named(username or ""):
            return user
        raise self.model.DoesNotExist

    def named(self, username: str) -> "User | None":
        namesakes = self.filter(username_key=name_key(username)).order_by("namesake")
        return holder_of(username, namesakes, lambda user: user.username)


class Tastes(models.Model):
    """What a player or a visitor has picked for themselves."""

    look = models.CharField(max_length=6, blank=True, help_text="Their robot's: see `kit.portraits`.")
    muted = models.BooleanField(null=True, blank=True, help_text="Until they say, only class accounts are.")

    class Meta:
        abstract = True


class User(auth.AbstractUser, Tastes):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    public_id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    # SQLite ignores case only in ASCII, so the folded name is stored.
    username_key = models.TextField(editable=False)
    namesake = models.PositiveSmallIntegerField(default=0, editable=False)  # Above 0 only by upgrade: see `holder_of`.
    nickname = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="Shown in place of the username.")
    is_pupil = models.BooleanField(default=False, help_text="A class account: it appears nowhere in public.")
    language = models.CharField(max_length=20, blank=True, help_text="Until they choose, their class's or browser's.")

    objects: ClassVar[UserManager] = UserManager()

    class Meta(auth.AbstractUser.Meta):  # type: ignore[name-defined,misc]
        constraints = [models.UniqueConstraint(fields=["username_key", "namesake"], name="usernames_differ")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = name_key(self.username)
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        return numbered(self.nickname, PLAYER_ALIAS) or self.username

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


Viewer = User | auth.AnonymousUser


class Visitor(Tastes):
    """Someone with no account who has made something. Only their session knows the id: see `visitors.py`."""

    LIFE = timedelta(days=14)  # Since they last made something. A session lasts as long.
    BREAK = timedelta(minutes=30)  # After so long, another child may have the tablet.

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)
    had_a_break = models.BooleanField(default=False, help_text="And nobody has said since that they are the same.")

    @property
    def is_in_doubt(self) -> bool:
        return self.had_a_break or self.seen_at < timezone.now() - self.BREAK


@dataclass(frozen=True)
class Maker:
    """A player or a visitor, never both. Someone who has made nothing yet is neither."""

    user: User | None = None
    visitor: Visitor | None = None

    @property
    def look(self) -> str:
        """That of the robot that plays their missions and drafts."""
        if self.user:
            return own_look(self.user.name, self.user.look) or look_for(self.user.name)
        return (self.visitor and self.visitor.look) or ROOKIE

    @property
    def muted(self) -> bool:
        if self.user:
            return self.user.is_pupil if self.user.muted is None else self.user.muted
        return bool(self.visitor and self.visitor.muted)

    @property
    def columns(self) -> dict[str, Any]:
        """For a new row of a `Made` model."""
        return {"owner": self.user, "visitor": self.visitor}

    @property
    def rows(self) -> models.Q:
        """A filter for the maker's rows of a `Made` model."""
        if self.user:
            return models.Q(owner=self.user)
        return models.Q(visitor=self.visitor) if self.visitor else models.Q(pk__in=[])


class Made(models.Model):
    """A row that is a player's or a visitor's, and goes with them. A visitor's becomes theirs when they join."""

    owner = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="%(class)ss")
    visitor = models.ForeignKey(Visitor, models.CASCADE, null=True, blank=True, related_name="%(class)ss")

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=models.Q(owner__isnull=False, visitor=None) | models.Q(owner=None, visitor__isnull=False),
                name="%(class)ss_have_one_maker",
            )
        ]


class Token(models.Model):
    """A key to the API. Only its hash is stored."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True, help_text="To the nearest hour.")


class Ban(models.Model):
    """A name that one account, league or party group may not use again. Only its hash is stored."""

    subject = models.CharField(max_length=100)
    digest = models.CharField(max_length=64)
    by_staff = models.BooleanField(help_text="Or else by a pupil's teacher.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "digest", "by_staff"], name="bans_differ")]


class Usage(models.Model):
    """How much of a quota one user or address has spent in the current window."""

    quota = models.CharField(max_length=40)
    subject = models.CharField(max_length=100)
    spent = models.FloatField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["quota", "subject"], name="one_usage_per_quota_and_subject")]
