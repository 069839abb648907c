import uuid

from django.db import models
from django.db.models import Q

from leagues.classes.board import Misunderstanding
from leagues.models import League, Membership
from robots.engine import Program
from robots.missions.mistakes import Finding
from tablebots.bots.models import BotVersion
from tablebots.missions.models import Attempt


class Diagnosis(models.Model):
    """What was found, if anything, in one attempt or version of a pupil's. It holds no name."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    pupil = models.ForeignKey(Membership, models.CASCADE, related_name="diagnoses", db_index=False)
    attempt = models.OneToOneField(Attempt, models.CASCADE, null=True, blank=True, related_name="diagnosis")
    version = models.OneToOneField(BotVersion, models.CASCADE, null=True, blank=True, related_name="diagnosis")
    mission = models.SlugField(max_length=60, blank=True, db_index=False, help_text="The attempt's.")
    cards = models.PositiveSmallIntegerField()
    findings = models.JSONField(default=list, blank=True)
    classmate = models.UUIDField(null=True, blank=True, help_text="The member who had these cards first. They may go.")
    made_at = models.DateTimeField(help_text="When the attempt or version was.")

    class Meta:
        verbose_name_plural = "diagnoses"
        indexes = [models.Index(fields=["pupil", "made_at"], name="diagnoses_in_order")]
        constraints = [
            models.CheckConstraint(condition=Q(attempt=None) ^ Q(version=None), name="diagnosis_is_of_one_thing")
        ]

    @property
    def program(self) -> Program:
        work = self.attempt or self.version
        assert work
        return work.program

    def misunderstandings(self, title: str = "") -> list[Misunderstanding]:
        """`title` is the mission's."""
        return [
            Misunderstanding(
                one, self.pk, self.cards, self.mission, title, self.classmate if one.is_classmates else None
            )
            for one in map(Finding.from_json, self.findings)
        ]


class Example(models.Model):
    """The finding that a class's projector shows, or showed last."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="example")
    diagnosis = models.ForeignKey(Diagnosis, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20)
    until = models.DateTimeField()
