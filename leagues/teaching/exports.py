"""For the player's download."""

from typing import Any

from leagues.models import Membership
from leagues.teaching.models import Assignment
from leagues.teaching.own.files import file_json


def assignments_json(membership: Membership) -> list[dict[str, Any]]:
    """What was set for them, without who else it was set for."""
    theirs = Assignment.objects.none() if membership.is_organiser else Assignment.objects.set_for(membership)
    return [{"missions": each.missions, "due": each.due, "set_at": each.set_at} for each in theirs]


def comments_json(membership: Membership) -> list[dict[str, Any]]:
    """What was written to them."""
    names = ("mission", "author_name", "made_at", "read_at")
    comments = membership.comments.select_related("author__user")
    return [{"text": each.body, **{name: getattr(each, name) for name in names}} for each in comments]


def own_missions_json(membership: Membership) -> list[dict[str, Any]]:
    """An organiser's, each as its file has it."""
    return [file_json(own) for own in membership.league.own_missions.all()] if membership.is_organiser else []


def misunderstandings_json(membership: Membership) -> list[dict[str, Any]]:
    """What was found in their work, without which classmate, and without the program that would pass."""
    return [
        {name: getattr(row, name) for name in ("attempt_id", "version_id", "made_at")}
        | {"kind": found.kind, "place": found.finding.place, "message": found.message, "question": found.question}
        for row in membership.diagnoses.order_by("made_at")
        for found in row.misunderstandings()
    ]
