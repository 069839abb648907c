"""Who is stuck on a mission, for the status board. It polls, so it reads one row for each pupil and not the grid."""

from uuid import UUID

from django.db.models import OuterRef, Subquery

from leagues.classes.access import pupils_of
from leagues.classes.board import Snag, finds_snags
from leagues.models import League
from leagues.teaching.chapters import title_of
from leagues.teaching.shelf import missions_for
from leagues.teaching.work import Work
from tablebots.missions.models import Progress


@finds_snags
def current_snags(league: League) -> dict[UUID, Snag]:
    """Not a mission that they have left for another."""
    missions = missions_for(league)
    theirs = Progress.objects.filter(owner=OuterRef("user"), mission__in=list(missions)).order_by("-tried_at")
    latest = pupils_of(league).order_by().values(latest=Subquery(theirs.values("pk")[:1]))
    rows = Progress.objects.filter(pk__in=latest, owner__memberships__league=league)
    return {
        pupil: Snag(slug, title_of(missions[slug]), at)
        for pupil, slug, stars, tries, at in rows.values_list(
            "owner__memberships", "mission", "stars", "tries", "tried_at"
        )
        if Work(stars, tries).stuck
    }
