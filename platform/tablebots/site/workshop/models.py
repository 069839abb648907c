import uuid
from datetime import timedelta
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from leagues.models import League
from robots.engine import Program
from robots.messages import Message
from tablebots.accounts.models import Made, Maker, User, Viewer
from tablebots.bots.models import Bot, BotVersion
from tablebots.kit.wording import say

DRAFT_LIFE = timedelta(days=7)


class DraftQuerySet(models.QuerySet["Draft"]):
    def live(self) -> Self:
        """Anyone with the id of such a draft may watch it play."""
        return self.filter(made_at__gt=timezone.now() - DRAFT_LIFE).exclude(owner__is_active=False)

    def visible_to(self, maker: Maker) -> Self:
        """Drafts whose cards and photo the maker may see."""
        return self.live().filter(maker.rows)


class Draft(Made):
    """A program with no bot, from the editor or a photo, kept for a while so that a link can name it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    bot = models.ForeignKey(
        Bot, models.SET_NULL, null=True, blank=True, related_name="+", help_text="The owner's bot that it changes."
    )
    source = models.CharField(max_length=10, choices=BotVersion.Source)
    status = models.CharField(max_length=10, choices=BotVersion.Status)
    program_json = models.JSONField(null=True, blank=True)
    digest = models.CharField(max_length=64, blank=True)
    problems = models.JSONField(default=list, blank=True)
    found_cards = models.JSONField(default=list, blank=True)
    upload = models.FileField(blank=True, help_text="As it was sent: never served, and deleted once it is read.")
    marked_photo = models.FileField(blank=True, help_text="Kept only where the reading has problems to show.")
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = DraftQuerySet.as_manager()

    @cached_property
    def program(self) -> Program:
        return Program.from_json(self.program_json)

    @property
    def name(self) -> str:
        """Never typed by anyone, so that a visitor's link can't carry a rude word."""
        # Translators: The name of a bot that is not saved. %s is a code such as 3F2.
        name = _("Photo bot %s") if self.source == BotVersion.Source.PHOTO else _("Draft %s")
        return name % self.pk.hex[:3].upper()

    @property
    def file_names(self) -> list[str]:
        return [file.name for file in (self.upload, self.marked_photo) if file.name]


class ConsultationQuerySet(models.QuerySet["Consultation"]):
    def visible_to(self, user: Viewer) -> Self:
        """About the user's own bots, and not against a league that they have since lost sight of."""
        if not isinstance(user, User):
            return self.none()
        leagues = League.objects.visible_to(user).filter(coach=True)
        return self.filter(Q(league=None) | Q(league__in=leagues), version__bot__owner=user).defer("notes")


class Consultation(models.Model):
    """The coach's latest advice on one version, against the house bots, the guards or one league's best."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    version = models.ForeignKey(BotVersion, models.CASCADE, related_name="consultations")
    league = models.ForeignKey(League, models.CASCADE, null=True, blank=True, related_name="+")
    guards = models.BooleanField(default=False, help_text="With no league: the guards, in place of the house bots.")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    key = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="A hash of all that the advice rests on."
    )
    rivals = models.JSONField(default=list, blank=True, help_text="Entry ids. Names are looked up when shown.")
    advice = models.JSONField(null=True, blank=True)
    notes = models.JSONField(default=dict, blank=True, help_text="The coach's sums so far, until it is done. Secret.")
    stints = models.PositiveSmallIntegerField(default=0)
    progress = models.FloatField(default=0)
    fault = models.TextField(blank=True)
    fault_wording = models.JSONField(null=True, blank=True, help_text="The code and parameters of `fault`.")
    asked_at = models.DateTimeField(default=timezone.now)

    objects = ConsultationQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "league"], name="one_consultation_per_league"),
            models.UniqueConstraint(
                fields=["version", "guards"], condition=Q(league=None), name="one_built_in_consultation"
            ),
        ]

    @property
    def worded_fault(self) -> str:
        return say(Message(self.fault, self.fault_wording))
