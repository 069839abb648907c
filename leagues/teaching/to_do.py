"""What has been set for a player, in all of their leagues."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.urls import reverse

from leagues.models import League, Membership
from leagues.teaching.chapters import title_of
from leagues.teaching.comments import comments_to
from leagues.teaching.grid import Grid
from leagues.teaching.models import Comment
from leagues.teaching.shelf import missions_for
from leagues.teaching.work import Work
from robots.missions import MISSIONS, BuiltIn
from tablebots.accounts.models import User, Viewer

TASKS_SHOWN = 6  # A chapter.


@dataclass(frozen=True)
class Task:
    league: League
    mission: BuiltIn
    due: date | None
    work: Work  # As the league's organisers see it.

    @property
    def title(self) -> str:
        return title_of(self.mission)

    @property
    def url(self) -> str:
        return reverse("missions:play", args=[self.mission.slug])

    @property
    def days_left(self) -> int | None:
        return (self.due - self.league.today).days if self.due else None

    @property
    def is_late(self) -> bool:
        return not self.work.passed and (self.days_left or 0) < 0


def tasks_of(user: Viewer) -> list[Task]:
    """The soonest date first, and then in the missions' order."""
    if not isinstance(user, User):
        return []
    playing = user.memberships.filter(role=Membership.Role.PLAYER, league__visibility=League.Visibility.PRIVATE)
    taught = playing.filter(league__assignments__isnull=False).distinct()
    tasks = []
    for pupil in taught.select_related("league", "user").order_by("joined_at"):
        grid = Grid(pupil.league, [pupil])
        [row] = grid.rows
        theirs = [each for slug, each in grid.missions.items() if slug in row.dates]
        tasks += [Task(pupil.league, each, row.dates[each.slug], row.on(each.slug)) for each in theirs]
    return sorted(tasks, key=lambda task: task.due or date.max)


def to_do(user: Viewer) -> dict[str, Any] | None:
    """None for someone who has been set nothing, and has no comment to read."""
    tasks, unread = tasks_of(user), _unread(user)
    waiting = [task for task in tasks if not task.work.passed]
    if not tasks and not unread:
        return None
    return {
        "count": len(tasks),
        "passed": len(tasks) - len(waiting),
        "share": 1 - len(waiting) / (len(tasks) or 1),
        "next": waiting[0] if waiting else None,
        "then": waiting[1:TASKS_SHOWN],
        "later": waiting[TASKS_SHOWN:],
        "unread": unread,
        "own_passed": [task for task in tasks if task.work.passed and task.mission.slug not in MISSIONS],
    }


def _unread(user: Viewer) -> list[tuple[Comment, str]]:
    """Each with its mission's title."""
    unread = list(comments_to(user).filter(read_at=None)) if isinstance(user, User) else []
    shelves = {league: missions_for(league) for league in {comment.pupil.league for comment in unread}}
    missions = [(comment, shelves[comment.pupil.league].get(comment.mission)) for comment in unread]
    return [(comment, title_of(mission)) for comment, mission in missions if mission]
