import uuid
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from leagues.models import League, Membership


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def set_for(self, pupil: Membership) -> Self:
        return self.filter(Q(for_everyone=True) | Q(pk__in=pupil.assignments.values("pk")), league=pupil.league_id)

    def for_nobody(self) -> Self:
        """Those whose chosen pupils have all gone."""
        return self.filter(~Exists(Membership.objects.filter(assignments=OuterRef("pk"))), for_everyone=False)


class Assignment(models.Model):
    """Missions that an organiser has set in one go."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    league = models.ForeignKey(League, models.CASCADE, related_name="assignments")
    missions = models.JSONField(help_text="Slugs, in order.")
    for_everyone = models.BooleanField(help_text="Those who join later too. Otherwise it is for its pupils.")
    pupils = models.ManyToManyField(Membership, blank=True, related_name="assignments")
    due = models.DateField(null=True, blank=True, help_text="The last day, in the league's time zone.")
    set_at = models.DateTimeField(default=timezone.now)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        ordering = ["set_at", "pk"]

    @cached_property
    def chosen(self) -> frozenset[uuid.UUID]:
        return frozenset(pupil.pk for pupil in self.pupils.all())

    def is_for(self, pupil: Membership) -> bool:
        return self.for_everyone or pupil.pk in self.chosen
