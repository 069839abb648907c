"""The pages and buttons of a league's organisers."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leagues.access import organised_league
from leagues.models import League
from leagues.tournaments import services
from leagues.tournaments.access import organised_schedule, organised_tournament
from leagues.tournaments.forms import PauseForm, PlanForm, StepForm
from leagues.tournaments.models import NUMBERED_CUP, Plan, Schedule
from tablebots.accounts.visitors import signed_in
from tablebots.kit.refusals import shown_on


@login_required
def new(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request, slug)
    initial = {
        "name": NUMBERED_CUP(number=league.tournaments.count() + 1),
        "secret": league.is_class,
    }
    form = PlanForm(request.POST or None, league=league, initial=initial)
    if form.is_valid():
        with shown_on(form):
            if not form.recurs:
                return redirect(
                    services.create_tournament(league=league, organiser=signed_in(request), **form.settings)
                )
            services.create_schedule(league=league, **form.settings)
            return redirect("tournaments:list", slug)
    return render(request, "tournaments/plan.html", {"league": league, "tab": "tournaments", "form": form})


@login_required
@require_POST
def start(request: HttpRequest, id: UUID) -> HttpResponse:
    return redirect(services.start_now(tournament=organised_tournament(request, id)))


@login_required
@require_POST
def cancel(request: HttpRequest, id: UUID) -> HttpResponse:
    return redirect(services.cancel_tournament(tournament=organised_tournament(request, id)))


@login_required
@require_POST
def show(request: HttpRequest, id: UUID) -> HttpResponse:
    """The projector says which step is on its screen."""
    tournament, form = organised_tournament(request, id), StepForm(request.POST)
    slide = services.show_step(tournament=tournament, step=form.cleaned_data["step"] if form.is_valid() else 0)
    return HttpResponse(status=204) if "HX-Request" in request.headers else redirect(slide.way_out)


@login_required
@require_POST
def unveil(request: HttpRequest, id: UUID) -> HttpResponse:
    return redirect(services.reveal_results(tournament=organised_tournament(request, id)))


@login_required
@require_POST
def repeat(request: HttpRequest, id: UUID) -> HttpResponse:
    tournament = organised_tournament(request, id)
    return _hold(request, tournament.league, tournament)


@login_required
@require_POST
def delete(request: HttpRequest, id: UUID) -> HttpResponse:
    tournament = organised_tournament(request, id)
    services.delete_tournament(tournament=tournament)
    messages.success(request, _("The tournament is deleted."))
    return redirect("tournaments:list", tournament.league.slug)


@login_required
def schedule(request: HttpRequest, id: UUID) -> HttpResponse:
    schedule = organised_schedule(request, id)
    form = _schedule_form(schedule, request if request.method == "POST" else None)
    if form.is_valid():
        with shown_on(form):
            services.change_schedule(schedule=schedule, **form.settings)
            return redirect("tournaments:list", schedule.league.slug)
    return _schedule_page(request, schedule, form, PauseForm(initial={"resumes_on": schedule.paused_until}))


@login_required
@require_POST
def pause(request: HttpRequest, id: UUID) -> HttpResponse:
    schedule = organised_schedule(request, id)
    form = PauseForm(request.POST)
    if form.is_valid():
        with shown_on(form):
            services.change_schedule(schedule=schedule, paused=True, **form.cleaned_data)
            return redirect("tournaments:list", schedule.league.slug)
    return _schedule_page(request, schedule, _schedule_form(schedule), form)


@login_required
@require_POST
def resume(request: HttpRequest, id: UUID) -> HttpResponse:
    schedule = services.change_schedule(schedule=organised_schedule(request, id), paused=False)
    return redirect("tournaments:list", schedule.league.slug)


@login_required
@require_POST
def run_schedule(request: HttpRequest, id: UUID) -> HttpResponse:
    schedule = organised_schedule(request, id)
    return _hold(request, schedule.league, schedule)


@login_required
@require_POST
def delete_schedule(request: HttpRequest, id: UUID) -> HttpResponse:
    schedule = organised_schedule(request, id)
    services.delete_schedule(schedule=schedule)
    return redirect("tournaments:list", schedule.league.slug)


def _hold(request: HttpRequest, league: League, like: Plan) -> HttpResponse:
    return redirect(services.create_tournament(league=league, organiser=signed_in(request), **like.plan))


def _schedule_form(schedule: Schedule, posted: HttpRequest | None = None) -> PlanForm:
    when = "daily" if schedule.weekday is None else "weekly"
    initial = schedule.plan | {"when": when, "time": schedule.time, "weekday": schedule.weekday}
    return PlanForm(posted.POST if posted else None, league=schedule.league, recurring_only=True, initial=initial)


def _schedule_page(request: HttpRequest, schedule: Schedule, form: PlanForm, pause_form: PauseForm) -> HttpResponse:
    context = {"league": schedule.league, "tab": "tournaments", "schedule": schedule}
    return render(request, "tournaments/plan.html", context | {"form": form, "pause_form": pause_form})
