"""Knowing a pupil again in the next register, whatever they are called by then."""

from collections import defaultdict
from collections.abc import Iterable

from leagues.classes.models import RegisterMark, mark_of
from leagues.classes.namesakes import ListedBefore
from leagues.models import League, Membership


def mark_pupils(pupils: Iterable[tuple[Membership, str]]) -> None:
    """Each new pupil comes with what the register listed them as. Their first nickname is marked too."""
    RegisterMark.objects.bulk_create(
        RegisterMark(membership=pupil, mark=mark)
        for pupil, listed_as in pupils
        for mark in {mark_of(pupil.league_id, name) for name in (pupil.name, listed_as) if name}
    )


def listed_before(league: League) -> ListedBefore:
    names = defaultdict(list)
    marks = RegisterMark.objects.filter(membership__league=league).select_related("membership__user")
    for row in marks.order_by("membership__user"):
        names[row.mark].append(row.membership.name)
    return lambda name: names[mark_of(league.pk, name)]
