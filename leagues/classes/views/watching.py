"""The status board, and a pupil's work as their organiser sees it."""

from uuid import UUID

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from leagues.access import organised_league
from leagues.classes.access import taught_pupil, taught_version, versions_of
from leagues.classes.board import progress_of, shared_misunderstandings, shared_problems, tallies
from tablebots.bots.photos import photo_response
from tablebots.kit.downloads import csv_download
from tablebots.kit.paging import page_of
from tablebots.kit.stamps import stamp_of

VERSIONS_PER_PAGE = 6


def board(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request, slug)
    pupils = progress_of(league)
    is_poll = "HX-Request" in request.headers
    if not pupils and not is_poll:
        return redirect("classes:paste", slug)
    facts = {"league": league, "pupils": pupils, "tallies": tallies(pupils), "problems": shared_problems(pupils)}
    facts |= {"groups": shared_misunderstandings(pupils), "muddled": sum(bool(p.misunderstandings) for p in pupils)}
    facts["at_missions"] = [each for each in pupils if each.snag]
    status = render_to_string("classes/status.html", facts)
    stamp = stamp_of(status)
    if is_poll and request.GET.get("seen") == stamp:
        return HttpResponse(status=204)  # Swapping in the same board would only disturb the focus.
    context = {"league": league, "tab": "class", "status": status, "stamp": stamp}
    return render(request, "classes/live.html" if is_poll else "classes/board.html", context)


def board_csv(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request, slug)
    heading = [_("Nickname"), _("Status"), _("Working bot"), _("Entered bot"), _("Rank"), _("Problems")]
    heading.append(_("Misunderstandings"))
    rows = [
        [
            each.pupil.name,
            str(each.stage.label),
            _("yes") if each.has_working_bot else _("no"),
            each.entry.name if each.entry else "",
            each.rank,
            " ".join(problem["message"] for problem in each.problems),
            "; ".join(dict.fromkeys(found.label for found in each.misunderstandings)),
        ]
        for each in progress_of(league)
    ]
    return csv_download([heading, *rows], filename=f"{league.slug}-class.csv")


def pupil(request: HttpRequest, slug: str, id: UUID) -> HttpResponse:
    pupil = taught_pupil(request, slug, id)
    page = page_of(request, versions_of(pupil), size=VERSIONS_PER_PAGE)
    context = {"league": pupil.league, "tab": "class", "pupil": pupil, "page": page}
    return render(request, "classes/pupil.html", {**context, "entries": pupil.entries.in_full().best_first()})


def photo(request: HttpRequest, slug: str, id: UUID, version: UUID, marked: bool = False) -> FileResponse:
    return photo_response(taught_version(request, slug, id, version), marked=marked)
