"""What a league's organisers may see of a pupil's work on missions.

Of a class account they see everything. Someone with an account of their own has a life outside the league, so they see
only attempts at a mission that is set for that player, made since it was set and since the player joined.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import models
from django.db.models import Count, F, Max, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from leagues.models import League, Membership
from leagues.teaching.models import Assignment
from robots.missions import MISSIONS
from tablebots.missions.models import Attempt, Progress

STUCK_TRIES = 4  # A first go, one after each of the two hints, and one more.


class State(models.TextChoices):
    NEW = "new", _("Not started")
    # Translators: A pupil has tried a mission, and not passed it yet.
    TRYING = "trying", _("Trying")
    # Translators: A pupil has tried a mission many times, and not passed it.
    STUCK = "stuck", _("Stuck")
    PASSED = "passed", pgettext_lazy("state of a pupil's mission", "Passed")


class Work(NamedTuple):
    """One pupil's, on one mission."""

    stars: int = 0
    tries: int = 0

    @property
    def passed(self) -> bool:
        return self.stars > 0

    @property
    def stuck(self) -> bool:
        return not self.stars and self.tries >= STUCK_TRIES

    @property
    def state(self) -> State:
        if self.passed:
            return State.PASSED
        return State.STUCK if self.stuck else State.TRYING if self.tries else State.NEW


NO_WORK = Work()


def work_of(
    league: League, pupils: Sequence[Membership], slugs: Collection[str], assignments: Sequence[Assignment]
) -> dict[int, dict[str, Work]]:
    """By user and by slug, the mission that each tried last coming first. It takes two queries at most."""
    in_class = [pupil.user_id for pupil in pupils if pupil.user.is_pupil]
    others = [pupil.user_id for pupil in pupils if not pupil.user.is_pupil]
    progress = Progress.objects.filter(Q(owner__in=in_class) | _own_passes(others, assignments)).order_by("-tried_at")
    shared = _shared_attempts(league, others, assignments).values_list("progress__owner", "progress__mission")
    summed = shared.annotate(Max("stars"), Count("pk")).alias(last=Max("made_at")).order_by("-last")
    work: dict[int, dict[str, Work]] = {pupil.user_id: {} for pupil in pupils}
    for user, slug, stars, tries in [*progress.values_list("owner", "mission", "stars", "tries"), *summed]:
        if slug in slugs:
            work[user].setdefault(slug, Work(stars, tries))
    return work


def attempts_of(pupil: Membership, slug: str, assignments: Sequence[Assignment]) -> QuerySet[Attempt]:
    """Oldest first."""
    if pupil.user.is_pupil:
        theirs = Attempt.objects.filter(progress__owner=pupil.user_id, progress__mission=slug)
        return theirs.select_related("diagnosis")
    return _shared_attempts(pupil.league, [pupil.user_id], assignments).filter(progress__mission=slug)


def _own_passes(users: list[int], assignments: Sequence[Assignment]) -> Q:
    """At set missions of the league's own. Their stars outlive the attempts, which new rules clear."""
    passes = Q(pk__in=[])
    for each in assignments:
        if users and (own := [slug for slug in each.missions if slug not in MISSIONS]):
            whose = Q() if each.for_everyone else Q(owner__in=each.pupils.values("user"))
            passes |= Q(whose, owner__in=users, mission__in=own, stars__gt=0)
    return passes


def _shared_attempts(league: League, users: list[int], assignments: Sequence[Assignment]) -> QuerySet[Attempt]:
    if not users or not assignments:
        return Attempt.objects.none()
    since_set = Q()
    for each in assignments:
        whose = Q() if each.for_everyone else Q(progress__owner__in=each.pupils.values("user"))
        since_set |= Q(whose, progress__mission__in=each.missions, made_at__gte=each.set_at)
    since_joining = Q(
        progress__owner__memberships__league=league, progress__owner__memberships__joined_at__lte=F("made_at")
    )
    return Attempt.objects.filter(since_set, since_joining, progress__owner__in=users)
