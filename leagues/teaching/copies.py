"""Assignments go with those whom they were set for, and all work on an own mission goes with it: see `kit.renaming`."""

from collections.abc import Sequence

from django.db.models import Q

from leagues.models import League, Membership
from leagues.teaching.models import Assignment, Comment, OwnMission
from tablebots.accounts.models import User
from tablebots.kit.renaming import erase, on_erase
from tablebots.missions.models import Progress


@on_erase(User)
def clear_assignments(leaving: Sequence[User]) -> None:
    """A league outlives its class, and the next class must not find this one's work overdue."""
    leagues = League.objects.filter(memberships__user__in=leaving, memberships__role=Membership.Role.PLAYER)
    staying = Membership.objects.filter(league__in=leagues, role=Membership.Role.PLAYER).exclude(user__in=leaving)
    wanted = Q(for_everyone=True, league__in=staying.values("league")) | Q(pupils__in=staying)
    Assignment.objects.filter(league__in=leagues).exclude(wanted).delete()


@on_erase(League)
def erase_own_missions(leagues: Sequence[League]) -> None:
    erase(list(OwnMission.objects.filter(league__in=leagues)))


@on_erase(OwnMission)
def forget_work(missions: Sequence[OwnMission]) -> None:
    """Work names a mission by its slug, so nothing cascades. The lock waits for any attempt that is being stored."""
    going = OwnMission.objects.filter(pk__in=[own.pk for own in missions])
    slugs = set(going.select_for_update(no_key=True).values_list("slug", flat=True))
    leagues = {own.league_id for own in missions}
    Progress.objects.filter(mission__in=slugs).delete()
    Comment.objects.filter(pupil__league__in=leagues, mission__in=slugs).delete()
    for assignment in Assignment.objects.filter(league__in=leagues):
        if not (left := [slug for slug in assignment.missions if slug not in slugs]):
            assignment.delete()
        elif left != assignment.missions:
            Assignment.objects.filter(pk=assignment.pk).update(missions=left)
