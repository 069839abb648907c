import uuid
from functools import cached_property
from typing import Self

from django.db import models
from django.utils import timezone

from robots.engine import Program
from tablebots.accounts.models import Made, Maker
from tablebots.bots.models import BotVersion


class ProgressQuerySet(models.QuerySet["Progress"]):
    def visible_to(self, maker: Maker) -> Self:
        return self.filter(maker.rows)


class Progress(Made):
    """One maker's work on one mission. It sums up their attempts, even those that are no longer kept."""

    mission = models.SlugField(max_length=60, db_index=False)
    tries = models.PositiveIntegerField(default=0)
    stars = models.PositiveSmallIntegerField(default=0, help_text="The most so far. Any pass has at least one.")
    best_json = models.JSONField(null=True, blank=True, help_text="The smallest program with that many stars.")
    tried_at = models.DateTimeField(default=timezone.now, help_text="The last time.")
    passed_at = models.DateTimeField(null=True, blank=True, help_text="The first time.")

    objects = ProgressQuerySet.as_manager()

    class Meta(Made.Meta):
        verbose_name_plural = "progress"
        constraints = [
            *Made.Meta.constraints,
            models.UniqueConstraint(fields=["owner", "mission"], name="one_progress_per_player"),
            models.UniqueConstraint(fields=["visitor", "mission"], name="one_progress_per_visitor"),
        ]

    @property
    def passed(self) -> bool:
        return self.stars > 0

    @property
    def best(self) -> Program | None:
        return Program.from_json(self.best_json) if self.best_json else None


class Attempt(models.Model):
    """A program that was judged. Its games aren't stored, as judging it again gives the same ones."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    progress = models.ForeignKey(Progress, models.CASCADE, related_name="attempts")
    program_json = models.JSONField()
    source = models.CharField(max_length=10, choices=BotVersion.Source)
    chance = models.FloatField()
    stars = models.PositiveSmallIntegerField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["made_at", "pk"]

    @property
    def passed(self) -> bool:
        return self.stars > 0

    @cached_property
    def program(self) -> Program:
        return Program.from_json(self.program_json)
