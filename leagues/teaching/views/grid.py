"""The grid, and what one of its cells opens."""

from collections import Counter
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from leagues.models import Membership
from leagues.teaching import comments
from leagues.teaching.access import players_of, taught_cell, taught_league
from leagues.teaching.cells import described, drawn_rows
from leagues.teaching.chapters import by_chapter
from leagues.teaching.forms import CommentForm
from leagues.teaching.grid import Grid, grid_csv
from leagues.teaching.work import STUCK_TRIES, attempts_of
from robots.missions import BuiltIn
from tablebots.accounts.visitors import signed_in
from tablebots.kit.paging import page_of
from tablebots.kit.refusals import Refusal, shown_on
from tablebots.kit.stamps import stamp_of
from tablebots.kit.wording import say
from tablebots.missions import playing
from tablebots.missions.models import Attempt
from tablebots.missions.services import judge_program

PUPILS_PER_PAGE = 200
ATTEMPTS_PER_PAGE = 12


@require_safe
def grid(request: HttpRequest, slug: str) -> HttpResponse:
    league = taught_league(request, slug)
    page = page_of(request, players_of(league), size=PUPILS_PER_PAGE)
    grid = Grid(league, page)
    # Translators: The missions that the teacher has given as work.
    views = {"set": (_("What is set"), grid.set_missions)} if grid.set_missions else {}
    views["all"] = (_("All missions"), list(grid.missions.values()))
    views |= {chapter.slug: (chapter.title, chapter.missions) for chapter in by_chapter(grid.missions.values())}
    shown = asked if (asked := request.GET.get("show", "")) in views else next(iter(views))
    query = f"?{urlencode({'show': shown})}" if asked == shown else ""  # So that a cell leads back to the same view.
    facts = {"league": league, **_table(grid, views[shown][1], query=query)}
    table, stuck = (render_to_string(f"teaching/grid_{part}.html", facts) for part in ("table", "stuck"))
    stamp = stamp_of(table + stuck)
    is_poll = "HX-Request" in request.headers
    if is_poll and request.GET.get("seen") == stamp:
        return HttpResponse(status=204)
    context = {"league": league, "tab": "class", "part": "grid", "page": page, "views": views, "shown": shown}
    context["shown_title"] = views[shown][0]
    context |= {"table": table, "stuck": stuck, "stamp": stamp, "is_poll": is_poll, "stuck_tries": STUCK_TRIES}
    return render(request, "teaching/grid_live.html" if is_poll else "teaching/grid.html", context)


@require_safe
def csv(request: HttpRequest, slug: str) -> HttpResponse:
    return grid_csv(taught_league(request, slug))


def cell(request: HttpRequest, slug: str, id: UUID, mission: str) -> HttpResponse:
    pupil, built_in = taught_cell(request, slug, id, mission)
    form = CommentForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with shown_on(form):
            comments.write_comment(pupil=pupil, mission=built_in, author=signed_in(request), **form.cleaned_data)
            messages.success(request, _("Your comment is sent to %(name)s.") % {"name": say(pupil.name)})
            return redirect(request.get_full_path())
    grid = Grid(pupil.league, [pupil])
    [row], attempts = grid.rows, list(attempts_of(pupil, mission, grid.assignments))
    work = row.on(mission)
    dropped = max(0, work.tries - len(attempts))  # They came right after the first, which is always kept.
    numbered = [(place + dropped if place > 1 else 1, each) for place, each in enumerate(attempts, 1)]
    asked = [pair for pair in numbered if str(pair[1].pk) == request.GET.get("attempt")]
    number, attempt = (asked or numbered)[-1] if numbered else (0, None)
    context = {
        "pupil": pupil,
        "mission": built_in,
        "tasks": [say(task) for task in built_in.mission.tasks],
        "work": work,
        "described": described(work),
        "is_set": mission in row.dates,
        "due": row.dates.get(mission),
        "page": page_of(request, numbered, size=ATTEMPTS_PER_PAGE),
        "number": number,
        "attempt": attempt,
        "game": attempt and _game(request, pupil, built_in, attempt),
        "comments": comments.comments_on(pupil, built_in),
        "form": form,
    }
    return render(request, "teaching/cell.html", {"league": pupil.league, "tab": "class", "part": "grid", **context})


def _table(grid: Grid, columns: list[BuiltIn], *, query: str) -> dict[str, Any]:
    slugs = {each.slug for each in columns}
    passes = [[slug for slug, work in row.work.items() if work.stars and slug in slugs] for row in grid.rows]
    by_mission = Counter(slug for passed in passes for slug in passed)
    return {
        "query": query,
        "chapters": by_chapter(columns),
        "columns": [(each, by_mission[each.slug]) for each in columns],
        "rows": [
            (row.pupil, cells, len(passed))
            for (row, cells), passed in zip(drawn_rows(grid, columns, query=query), passes, strict=True)
        ],
        "stuck": grid.stuck_now(),
    }


def _game(request: HttpRequest, pupil: Membership, built_in: BuiltIn, attempt: Attempt) -> dict[str, Any]:
    """The one that the pupil was shown. The page does without it if the judge refuses."""
    mission = built_in.mission
    try:
        verdict = judge_program(mission=built_in, program=attempt.program, who=signed_in(request))
    except Refusal as refusal:
        return {"refusal": refusal.message}
    return {
        "seats": playing.seats(mission, attempt.program, name=pupil.name, look=pupil.user.look),
        "played": playing.cut_short(verdict.shown),
        "summary": say(verdict.summary),
        "message": say(verdict.shown.message),
        "succeeded": verdict.shown.succeeded,
    }
