"""Assignments go with those whom they were set for: see `kit.renaming`."""

from collections.abc import Sequence

from django.db.models import Q

from leagues.models import League, Membership
from leagues.teaching.models import Assignment
from tablebots.accounts.models import User
from tablebots.kit.renaming import on_erase


@on_erase(User)
def clear_assignments(leaving: Sequence[User]) -> None:
    """A league outlives its class, and the next class must not find this one's work overdue."""
    leagues = League.objects.filter(memberships__user__in=leaving, memberships__role=Membership.Role.PLAYER)
    staying = Membership.objects.filter(league__in=leagues, role=Membership.Role.PLAYER).exclude(user__in=leaving)
    wanted = Q(for_everyone=True, league__in=staying.values("league")) | Q(pupils__in=staying)
    Assignment.objects.filter(league__in=leagues).exclude(wanted).delete()
