"""An organiser's pages for the class's own missions."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import translation
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from leagues.access import organised_league
from leagues.models import League, Membership
from leagues.teaching.models import OwnMission
from leagues.teaching.own import proofs, services
from leagues.teaching.own.access import class_to_copy_to, classes_of, written_mission
from leagues.teaching.own.files import file_download
from leagues.teaching.own.forms import MissionForm
from robots.engine.arena import SIDE
from robots.missions import Mission
from robots.missions.json_form import MAX_BYTES
from robots.missions.mission import EVERY_SQUARE
from tablebots.accounts.visitors import signed_in
from tablebots.kit.refusals import Refusal, shown_on
from tablebots.kit.wording import say
from tablebots.missions.models import Progress
from vision.deck import program_svg


@require_safe
def listed(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request, slug)
    return _page(request, league, "list", missions=league.own_missions.all())


@require_POST
def load(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request, slug)
    try:
        if "file" not in request.FILES:
            raise Refusal(_("Choose a mission's file first."))
        content = request.FILES.getlist("file")[0].read(MAX_BYTES + 1)
        own = services.write_mission(league=league, organiser=signed_in(request), given=content)
    except Refusal as refusal:
        return _page(request, league, "list", missions=league.own_missions.all(), faults=[refusal.message])
    if own.proven:
        messages.success(request, _("Loaded. The answer in the file passes."))
    else:
        messages.info(request, _("Loaded as a draft, as the file has no answer that passes."))
    return redirect(own)


def new(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request, slug)
    form = MissionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with shown_on(form):
            return redirect(
                services.write_mission(league=league, organiser=signed_in(request), given=form.mission_json())
            )
    return _page(request, league, "write", form=form, side=range(SIDE))


def change(request: HttpRequest, slug: str, mission: str) -> HttpResponse:
    own = written_mission(request, slug, mission)
    given = request.POST.copy() if request.method == "POST" else None
    form, was_proven = MissionForm(given, before=own.mission, revision=own.revision), own.proven
    if given is not None and form.is_valid():
        try:
            revision = form.cleaned_data["revision"]
            services.change_mission(own=own, organiser=signed_in(request), given=form.mission_json(), revision=revision)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            if refusal.code == "changed-elsewhere":
                given["revision"] = str(own.revision)  # She has been told, so saving again replaces that change.
        else:
            if was_proven and not own.proven:
                messages.warning(request, _("The rules have changed. Pupils can't open it until it is passed again."))
            return redirect(own)
    return _page(request, own.league, "write", form=form, own=own, side=range(SIDE), is_tried=_is_tried(own))


@require_safe
def show(request: HttpRequest, slug: str, mission: str) -> HttpResponse:
    own = written_mission(request, slug, mission)
    if "HX-Request" in request.headers:
        return HttpResponse(status=204, headers={} if own.is_searching else {"HX-Refresh": "true"})
    return _page(
        request,
        own.league,
        "show",
        own=own,
        proof=proofs.proof_in_words(own),
        is_hopeless=proofs.is_hopeless(own),
        tree=mark_safe(program_svg(solution, translation)) if (solution := own.solution) else "",
        tasks=[say(task) for task in own.mission.tasks],
        star_tasks=[say(star.task) for star in own.mission.stars],
        squares=_squares(own.mission),
        roaming=[(seat, robot) for seat, robot in enumerate(own.mission.robots) if _roams(robot.squares)],
        classes=sorted(classes_of(request.user), key=lambda league: league == own.league),  # Its own comes last.
    )


@require_POST
def search(request: HttpRequest, slug: str, mission: str) -> HttpResponse:
    return redirect(proofs.ask_search(own=written_mission(request, slug, mission), organiser=signed_in(request)))


@require_POST
def copy(request: HttpRequest, slug: str, mission: str) -> HttpResponse:
    own = written_mission(request, slug, mission)
    made = services.copy_mission(own=own, league=class_to_copy_to(request.user, request.POST.get("league", "")))
    messages.success(request, _("This is the copy. Changing it leaves the first one as it is."))
    return redirect(made)


@require_safe
def file(request: HttpRequest, slug: str, mission: str) -> HttpResponse:
    return file_download(written_mission(request, slug, mission))


@require_POST
def delete(request: HttpRequest, slug: str, mission: str) -> HttpResponse:
    services.delete_mission(own=written_mission(request, slug, mission))
    messages.success(request, _("The mission is deleted."))
    return redirect("teaching:own-missions", slug)


def _page(request: HttpRequest, league: League, name: str, **facts: Any) -> HttpResponse:
    return render(request, f"teaching/own/{name}.html", {"league": league, "tab": "class", "part": "own", **facts})


def _is_tried(own: OwnMission) -> bool:
    players = own.league.memberships.filter(role=Membership.Role.PLAYER).values("user")
    return Progress.objects.filter(mission=own.slug, owner__in=players).exists()


def _roams(squares: tuple[tuple[int, int], ...]) -> bool:
    return len(squares) == len(EVERY_SQUARE)


def _squares(mission: Mission) -> list[dict[str, Any]]:
    """What stands on each, row by row. A robot that may start anywhere is not drawn."""
    placed = [(seat, robot) for seat, robot in enumerate(mission.robots) if not _roams(robot.squares)]
    return [
        {
            "column": x + 1,
            "row": y + 1,
            "flag": (x, y) in mission.goal.visit,
            "robots": [(seat, robot) for seat, robot in placed if (x, y) in robot.squares],
        }
        for x, y in EVERY_SQUARE
    ]


urlpatterns = [
    path("", listed, name="own-missions"),
    path("new/", new, name="new-mission"),
    path("load/", load, name="load-mission"),
    path("<slug:mission>/", show, name="own-mission"),
    path("<slug:mission>/change/", change, name="change-mission"),
    path("<slug:mission>/search/", search, name="search-mission"),
    path("<slug:mission>/copy/", copy, name="copy-mission"),
    path("<slug:mission>/mission.json", file, name="mission-file"),
    path("<slug:mission>/delete/", delete, name="delete-mission"),
]
