import uuid
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from robots.engine import Program
from tablebots.accounts.models import User, Viewer
from tablebots.kit.given_names import MayHaveGivenName, built_in_name
from tablebots.kit.names import LONGEST_NAME
from tablebots.kit.wording import say
from vision.messages import spares_line


class BotQuerySet(models.QuerySet["Bot"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.filter(owner=user) if isinstance(user, User) else self.none()

    def as_tiles(self) -> Self:
        """Newest first, each with the `number` and `status` of its newest version that is not put aside."""
        newest = BotVersion.objects.filter(bot=OuterRef("pk"), dismissed=False).order_by("-number")
        facts = {name: Subquery(newest.values(name)[:1]) for name in ("number", "status")}
        return self.annotate(**facts).order_by("-created_at")


class Bot(MayHaveGivenName):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="bots")  # None: a house bot.
    name = models.CharField(max_length=LONGEST_NAME)
    look = models.CharField(max_length=6, blank=True, help_text="Six digits. Without them, its name gives its face.")
    created_at = models.DateTimeField(default=timezone.now)

    objects = BotQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name"], condition=Q(owner=None), name="house_bots_differ")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("bots:bot", args=[self.pk])

    def name_as_given(self) -> str:
        return self.name if self.owner_id else built_in_name(self.name)

    @cached_property
    def current_version(self) -> "BotVersion | None":
        """The newest version that works. A failed upload never displaces it."""
        return self.versions.filter(status=BotVersion.Status.OK).order_by("-number").first()


class VersionQuerySet(models.QuerySet["BotVersion"]):
    def owned_by(self, user: Viewer) -> Self:
        """Versions that the user may change, enter, and see the photos of."""
        return self.filter(bot__owner=user) if isinstance(user, User) else self.none()

    def visible_to(self, user: Viewer) -> Self:
        """Versions whose cards the user may see: their own, the house's, and published ones."""
        public = Q(bot__owner=None)
        if isinstance(user, User):
            if user.is_pupil:
                return self.filter(public | Q(bot__owner=user))
            public |= Q(bot__owner=user)
        return self.filter(public | Q(published=True, bot__owner__is_active=True))


class BotVersion(models.Model):
    """One program of a bot. Once it has been read, its program never changes."""

    class Status(models.TextChoices):
        # Translators: The site is reading its cards.
        READING = "reading", pgettext_lazy("photo", "Reading")
        OK = "ok", pgettext_lazy("version of a bot", "Ready")
        # Translators: The state of a photo whose reading is unsure.
        UNSURE = "unsure", _("Check it")
        # Translators: The cards in a photo could not be read.
        REJECTED = "rejected", _("Not read")

    class Source(models.TextChoices):
        PHOTO = "photo", _("From a photo")
        TEXT = "text", pgettext_lazy("version of a bot", "Typed")
        EDITOR = "editor", _("From the editor")
        COPY = "copy", pgettext_lazy("version of a bot", "Copied")

    class Via(models.TextChoices):
        """Apart from `Source`, whose values the API has promised."""

        PAGE = "page"
        SAMPLE = "sample"  # One of the site's own pictures.
        API = "api"

    FAILED = (Status.UNSURE, Status.REJECTED)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    bot = models.ForeignKey(Bot, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status)
    source = models.CharField(max_length=10, choices=Source)
    via = models.CharField(max_length=10, choices=Via, blank=True, help_text="Empty if 0.1.0 stored it.")
    copied_from = models.UUIDField(null=True, blank=True, help_text="The version that a new bot began as. It may go.")
    program_json = models.JSONField(null=True, blank=True)
    digest = models.CharField(max_length=64, blank=True, help_text="SHA-256 of the program's canonical JSON.")
    problems = models.JSONField(default=list, blank=True)
    found_cards = models.JSONField(default=list, blank=True, help_text="What the reader saw, even if it is no tree.")
    published = models.BooleanField(default=False)
    dismissed = models.BooleanField(default=False, help_text="It failed, and its owner has put it aside.")
    upload = models.FileField(blank=True, help_text="As it was sent: never served, and deleted once it is read.")
    photo = models.FileField(blank=True, help_text="A cropped copy without metadata.")
    marked_photo = models.FileField(blank=True, help_text="That copy, with the tree or the problems drawn on it.")
    photo_bytes = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)

    objects = VersionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["bot", "number"], name="version_numbers_differ"),
            models.CheckConstraint(condition=~Q(status="ok", digest=""), name="ok_versions_have_a_program"),
            models.CheckConstraint(condition=Q(published=False) | Q(status="ok"), name="published_versions_are_ok"),
        ]

    def __str__(self) -> str:
        return f"{self.bot.name} v{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("bots:version", args=[self.pk])

    @cached_property
    def program(self) -> Program:
        """For an `ok` or `unsure` version. Others have none."""
        return Program.from_json(self.program_json)

    @property
    def has_failed(self) -> bool:
        return self.status in self.FAILED

    @property
    def doubtful_cards(self) -> list[int]:
        """The places, in `program.walk()`, of the cards that the reader was unsure of."""
        return [problem["card"] for problem in self.problems if problem.get("card") is not None]

    @property
    def spares_line(self) -> str:
        """Says, in the reader's language, that spare cards in the photo were left out. Empty if there were none."""
        return say(spares_line([found["face"] for found in self.found_cards if found["label"] == "spare"]))

    @property
    def file_names(self) -> list[str]:
        return [file.name for file in (self.upload, self.photo, self.marked_photo) if file.name]
