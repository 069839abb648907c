"""Pupils by missions, in a number of queries that doesn't depend on the class's size."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from leagues.models import League, Membership
from leagues.teaching.access import players_of
from leagues.teaching.assignments import assignments_of, dates_for
from leagues.teaching.chapters import title_of
from leagues.teaching.models import Comment
from leagues.teaching.shelf import missions_for
from leagues.teaching.work import NO_WORK, Work, work_of
from robots.missions import BuiltIn
from tablebots.kit.downloads import csv_download


@dataclass(frozen=True)
class Row:
    pupil: Membership
    work: dict[str, Work]  # The mission that they tried last comes first.
    dates: dict[str, date | None]  # Of all that is set for them.

    def shows(self, slug: str) -> bool:
        return self.pupil.user.is_pupil or slug in self.dates

    def on(self, slug: str) -> Work:
        return self.work.get(slug, NO_WORK)

    @property
    def stuck_on(self) -> str | None:
        """Not a mission that they have left for another."""
        latest = next(iter(self.work), None)
        return latest if latest and self.work[latest].stuck else None


class Grid:
    def __init__(self, league: League, pupils: Iterable[Membership] | None = None) -> None:
        """Of everyone, unless `pupils` are given."""
        self.league = league
        self.pupils = list(players_of(league) if pupils is None else pupils)
        self.missions = missions_for(league)
        self.assignments = assignments_of(league)

    @cached_property
    def rows(self) -> list[Row]:
        work = work_of(self.league, self.pupils, self.missions, self.assignments)
        return [Row(pupil, work[pupil.user_id], dates_for(pupil, self.assignments)) for pupil in self.pupils]

    def stuck_now(self) -> list[tuple[Membership, BuiltIn]]:
        return [(row.pupil, self.missions[slug]) for row in self.rows if (slug := row.stuck_on)]

    @cached_property
    def commented(self) -> set[tuple[int, str]]:
        """The cells that have a comment, by user and slug."""
        comments = Comment.objects.filter(pupil__league=self.league).order_by()
        return set(comments.values_list("pupil__user", "mission").distinct())

    @cached_property
    def set_missions(self) -> list[BuiltIn]:
        slugs = {slug for assignment in self.assignments for slug in assignment.missions}
        return [each for slug, each in self.missions.items() if slug in slugs]


def grid_csv(league: League) -> HttpResponse:
    """A mission's column has the stars: 0 if it was tried and not passed, and nothing if it wasn't tried."""
    grid = Grid(league)
    titles = {slug: title_of(each) for slug, each in grid.missions.items()}
    lines: list[list[object]] = [
        [
            _("Nickname"),
            pgettext("number of missions", "Passed"),
            _("Stars"),
            pgettext("column", "Tries"),
            pgettext("column", "Stuck on"),
            *titles.values(),
        ]
    ]
    for row in grid.rows:
        done = row.work.values()
        sums = [sum(work.passed for work in done), sum(work.stars for work in done), sum(work.tries for work in done)]
        stuck = "; ".join(title for slug, title in titles.items() if row.on(slug).stuck)
        stars = [row.work[slug].stars if slug in row.work else None for slug in titles]
        lines.append([row.pupil.name, *sums, stuck, *stars])
    return csv_download(lines, filename=f"{league.slug}-progress.csv")
