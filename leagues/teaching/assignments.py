"""Setting work, changing its date, and taking it back."""

from collections.abc import Collection, Iterable
from datetime import date
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from leagues.models import League, Membership
from leagues.teaching import quotas
from leagues.teaching.access import players_of
from leagues.teaching.models import Assignment
from leagues.teaching.shelf import missions_for
from tablebots.kit import rows
from tablebots.kit.refusals import Refusal


@transaction.atomic
def set_work(
    *,
    league: League,
    missions: Collection[str] = (),
    chapters: Collection[str] = (),
    pupils: Collection[UUID] | None = None,
    due: date | None = None,
) -> Assignment:
    """For everyone, unless `pupils` are given. Setting the same again only gives it the new date, if there is one."""
    league.lock()
    slugs, chosen = _slugs(league, set(missions), set(chapters)), _chosen(league, pupils)
    league.assignments.for_nobody().delete()
    current = assignments_of(league)
    for same in current:
        if set(same.missions) == set(slugs) and same.chosen == chosen:
            return change_date(assignment=same, due=due) if due else same
    _check_date(league, due)
    quotas.ASSIGNMENTS.check(len(current) + 1)
    assignment = league.assignments.create(missions=slugs, for_everyone=not chosen, due=due)
    assignment.pupils.set(league.memberships.filter(pk__in=chosen))
    return assignment


def change_date(*, assignment: Assignment, due: date | None) -> Assignment:
    if due != assignment.due:
        _check_date(assignment.league, due)
    rows.update(assignment, due=due)
    return assignment


def take_back(*, assignment: Assignment) -> None:
    """The pupils keep their attempts and stars."""
    assignment.delete()


def assignments_of(league: League) -> list[Assignment]:
    """Oldest first, without those whose pupils have all gone."""
    found = league.assignments.prefetch_related("pupils__user")
    return [assignment for assignment in found if assignment.for_everyone or assignment.chosen]


def dates_for(pupil: Membership, assignments: Iterable[Assignment]) -> dict[str, date | None]:
    """What is set for a pupil, by slug. A date of their own beats the class's, and otherwise the earliest holds."""
    dates: dict[str, date | None] = {}
    theirs = [assignment for assignment in assignments if assignment.is_for(pupil)]
    for assignment in sorted(theirs, key=lambda each: (each.due is None, each.for_everyone, each.due)):
        for slug in assignment.missions:
            dates.setdefault(slug, assignment.due)
    return dates


def _slugs(league: League, missions: set[str], chapters: set[str]) -> list[str]:
    shelf = missions_for(league)
    if unknown := missions - shelf.keys():
        # Translators: The name is a mission's code.
        message = _("This class has no mission “%(name)s”.") % {"name": min(unknown)[:60]}
        raise Refusal(message, code="no-such-mission", field="missions")
    if unknown := chapters - {each.chapter for each in shelf.values()}:
        # Translators: The name is a chapter's code.
        message = _("There is no chapter “%(name)s”.") % {"name": min(unknown)[:60]}
        raise Refusal(message, code="no-such-chapter", field="chapters")
    if not missions and not chapters:
        raise Refusal(_("Choose a chapter, or at least one mission."), code="no-missions", field="missions")
    return [slug for slug, each in shelf.items() if slug in missions or each.chapter in chapters]


def _chosen(league: League, pupils: Collection[UUID] | None) -> set[UUID]:
    if pupils is None:
        return set()
    if not pupils:
        raise Refusal(_("Choose at least one pupil, or set it for everyone."), code="no-pupils", field="pupils")
    if not set(pupils) <= set(players_of(league).values_list("pk", flat=True)):
        message = _("One of those pupils is not in this class. Choose again.")
        raise Refusal(message, code="no-such-pupil", field="pupils")
    return set(pupils)


def _check_date(league: League, due: date | None) -> None:
    if due and due < league.today:
        raise Refusal(_("That day has passed. Choose today or a later one."), code="past-date", field="due")
