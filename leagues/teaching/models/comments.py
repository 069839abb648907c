import uuid
from typing import Self

from django.db import models
from django.utils import timezone

from leagues.models import Membership
from tablebots.accounts.models import User, Viewer

LONGEST_COMMENT = 300  # Letters: what a small phone shows without scrolling.


class CommentQuerySet(models.QuerySet["Comment"]):
    def visible_to(self, user: Viewer) -> Self:
        """Those that were written to the user. An organiser reaches comments through the league."""
        return self.filter(pupil__user=user) if isinstance(user, User) else self.none()


class Comment(models.Model):
    """What an organiser wrote to one pupil about one mission."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    pupil = models.ForeignKey(Membership, models.CASCADE, related_name="comments")
    mission = models.SlugField(max_length=60, db_index=False)
    author = models.ForeignKey(Membership, models.SET_NULL, null=True, blank=True, related_name="+")
    body = models.CharField(max_length=LONGEST_COMMENT)
    made_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True, help_text="When the pupil said that they had read it.")

    objects = CommentQuerySet.as_manager()

    class Meta:
        ordering = ["made_at", "pk"]

    @property
    def author_name(self) -> str | None:
        return self.author.name if self.author else None
