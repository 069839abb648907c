"""Set work and comments, on the pages of other apps."""

from typing import Any

from django import template

from leagues.teaching.access import classes_of
from leagues.teaching.chapters import title_of
from leagues.teaching.comments import comments_stamp, comments_to
from leagues.teaching.to_do import tasks_of, to_do
from tablebots.accounts.models import User, Viewer

register = template.Library()
register.filter(title_of)
register.filter(comments_stamp)
register.simple_tag(to_do)
register.simple_tag(classes_of)


@register.simple_tag
def set_here(user: Viewer, slug: str) -> dict[str, Any]:
    """For a mission's page: who has set it, and the set mission that comes after it, going round if need be."""
    tasks = tasks_of(user)
    here = [task for task in tasks if task.mission.slug == slug]
    place = tasks.index(here[0]) if here else 0
    following = [task for task in tasks[place:] + tasks[:place] if not (task.work.passed or task in here)]
    comments = list(comments_to(user).filter(mission=slug)) if isinstance(user, User) else []
    return {
        "tasks": here,
        "next": following[0] if here and following else None,
        "comments": comments,
        "is_watched": bool(here or comments) or getattr(user, "is_pupil", False),
    }
