"""The missions that a league can be set, and how the mission page finds its own ones: see `missions.added`."""

from functools import partial

from django.urls import reverse

from leagues.models import League
from leagues.teaching.models import OwnMission
from leagues.teaching.own.proofs import note_attempt
from robots.missions import MISSIONS, BuiltIn
from tablebots.accounts.models import Viewer
from tablebots.missions.added import CHAPTER, Added, finds_missions


def missions_for(league: League) -> dict[str, BuiltIn]:
    """By slug, in order: the built-in ones, and then the league's own that are proven. It takes one query."""
    shelf = dict(MISSIONS)
    for own in league.own_missions.all():
        if solution := own.solution:
            shelf[own.slug] = BuiltIn(own.slug, len(shelf) + 1, CHAPTER, own.mission, solution, own.par_proven)
    return shelf


@finds_missions
def find_own(user: Viewer, slug: str) -> Added | None:
    own = OwnMission.objects.visible_to(user).select_related("league").filter(slug=slug).first()
    if own is None:
        return None
    home_url = own.get_absolute_url() if own.league.is_organiser(user) else reverse("home")
    return Added(own.slug, own.mission, own.solution, own.par_proven, home_url, partial(note_attempt, own))
