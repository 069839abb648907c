"""Setting work."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from leagues.teaching import assignments
from leagues.teaching.access import taught_assignment, taught_league
from leagues.teaching.chapters import by_chapter, title_of
from leagues.teaching.forms import DateForm
from leagues.teaching.grid import Grid
from leagues.teaching.models import Assignment
from tablebots.accounts.returning import wanted_page
from tablebots.kit.refusals import shown_on
from tablebots.kit.rows import uuid_or_none

NOBODY = UUID(int=0)


def set_work(request: HttpRequest, slug: str) -> HttpResponse:
    league = taught_league(request, slug)
    form = DateForm(request.POST if request.method == "POST" else None, league=league)
    chapters, missions = request.POST.getlist("chapters"), (request.POST or request.GET).getlist("missions")
    pupils = [uuid_or_none(id) or NOBODY for id in request.POST.getlist("pupils")]
    if form.is_valid():
        with shown_on(form):
            due = form.cleaned_data["due"]
            made = assignments.set_work(
                league=league, missions=missions, chapters=chapters, pupils=pupils or None, due=due
            )
            count = len(made.missions)
            done = ngettext(
                "%d mission is set. Pupils find it on their home page.",
                "%d missions are set. Pupils find them on their home page.",
                count,
            )
            messages.success(request, done % count)
            return redirect(wanted_page(request) or request.path)
    grid = Grid(league)
    context = {
        "form": form,
        "chapters": by_chapter(grid.missions.values()),
        "pupils": grid.pupils,
        "ticked": {"chapters": chapters, "missions": missions, "pupils": pupils},
        "opened": {each.chapter for each in grid.missions.values() if each.slug in missions},
        "summaries": [_summary(grid, each) for each in reversed(grid.assignments)],
    }
    return render(request, "teaching/set_work.html", {"league": league, "tab": "class", "part": "set-work", **context})


def assignment(request: HttpRequest, slug: str, id: UUID) -> HttpResponse:
    assignment = taught_assignment(request, slug, id)
    league, sent = assignment.league, request.POST if "due" in request.POST else None
    form = DateForm(sent, league=league, initial={"due": assignment.due})
    if form.is_valid():
        with shown_on(form):
            assignments.change_date(assignment=assignment, due=form.cleaned_data["due"])
            messages.success(request, _("The date is saved."))
            return redirect("teaching:set-work", slug)
    context = {"form": form, "summary": _summary(Grid(league), assignment)}
    return render(
        request, "teaching/assignment.html", {"league": league, "tab": "class", "part": "set-work", **context}
    )


@require_POST
def take_back(request: HttpRequest, slug: str, id: UUID) -> HttpResponse:
    assignments.take_back(assignment=taught_assignment(request, slug, id))
    messages.success(request, _("It is taken back. Pupils keep their stars."))
    return redirect("teaching:set-work", slug)


def _summary(grid: Grid, assignment: Assignment) -> dict[str, Any]:
    """A whole chapter goes by its own title."""
    slugs = grid.missions.keys() & assignment.missions
    titles: list[str] = []
    for chapter in by_chapter(grid.missions.values()):
        among = [each for each in chapter.missions if each.slug in slugs]
        titles += [chapter.title] if len(among) == len(chapter.missions) > 1 else map(title_of, among)
    rows = [row for row in grid.rows if assignment.is_for(row.pupil)]
    unfinished = [row.pupil for row in rows if not all(row.on(slug).passed for slug in slugs)]
    withdrawn = set(assignment.missions) - slugs
    return {
        "assignment": assignment,
        "titles": titles,
        "drafts": grid.league.own_missions.filter(slug__in=withdrawn) if withdrawn else [],
        "pupils": [row.pupil for row in rows],
        "finished": len(rows) - len(unfinished),
        "unfinished": unfinished,
        "is_late": bool(unfinished and assignment.due and assignment.due < grid.league.today),
    }
