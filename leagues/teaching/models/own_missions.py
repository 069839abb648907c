import json
import secrets
from functools import lru_cache
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from leagues.models import League
from robots.engine import Program
from robots.missions import Mission
from robots.missions.json_form import read_json
from tablebots.accounts.models import User, Viewer


def new_slug() -> str:
    """Attempts are stored under it, so it holds no word of the title."""
    return f"own-{secrets.token_hex(8)}"


@lru_cache(maxsize=512)
def _mission_from(text: str) -> Mission:
    return read_json(json.loads(text), stored=True)


class OwnMissionQuerySet(models.QuerySet["OwnMission"]):
    def visible_to(self, user: Viewer) -> Self:
        """Members see those that are proven, and organisers the drafts too."""
        played = Q(league__in=League.objects.joined_by(user)) & ~Q(solution_text="")
        return self.filter(played | Q(league__in=League.objects.organised_by(user)))


class OwnMission(models.Model):
    """A mission that an organiser wrote. It is a draft until a program is known to pass it."""

    slug = models.SlugField(max_length=60, unique=True, default=new_slug)
    league = models.ForeignKey(League, models.CASCADE, related_name="own_missions")
    body = models.JSONField(help_text="In the form of a mission's file.")
    revision = models.PositiveIntegerField(default=1, help_text="One more with each change of the body.")
    solution_text = models.TextField(blank=True, help_text="The smallest program that has passed the present rules.")
    ruled_out = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="No program of this many cards or fewer passes. Null before any search."
    )
    searcher = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Who is waiting for a search."
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = OwnMissionQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def get_absolute_url(self) -> str:
        return reverse("teaching:own-mission", args=[self.league.slug, self.slug])

    @property
    def play_url(self) -> str:
        return reverse("missions:play", args=[self.slug])

    @property
    def mission(self) -> Mission:
        return _mission_from(json.dumps(self.body))

    @property
    def proven(self) -> bool:
        return bool(self.solution_text)

    @property
    def solution(self) -> Program | None:
        return Program.from_text(self.solution_text) if self.proven else None

    @property
    def par(self) -> int | None:
        return solution.size if (solution := self.solution) else None

    @property
    def par_proven(self) -> bool:
        return self.par == (self.ruled_out or 0) + 1

    @property
    def is_searching(self) -> bool:
        return self.searcher_id is not None
