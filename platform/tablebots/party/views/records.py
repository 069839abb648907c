"""History, records and exports."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tablebots.accounts.visitors import signed_in
from tablebots.kit.paging import page_of
from tablebots.kit.refusals import shown_on
from tablebots.party import charts
from tablebots.party.access import shared_group, shared_team
from tablebots.party.exports import export_response
from tablebots.party.forms import TeamForm
from tablebots.party.records import best_teams, records_of
from tablebots.party.services.players import change_team
from tablebots.party.words import Variant

GAMES_PER_PAGE = 30
TEAMS_PER_PAGE = 12
PLAYERS_PER_PAGE = 20


@login_required
def history(request: HttpRequest, id: UUID) -> HttpResponse:
    group = shared_group(request, id)
    page = page_of(request, group.games.in_full(), size=GAMES_PER_PAGE)
    return render(request, "party/history.html", {"group": group, "page": page})


@login_required
def records(request: HttpRequest, id: UUID) -> HttpResponse:
    group = shared_group(request, id)
    found = records_of(group)
    teams = page_of(request, found.teams, size=TEAMS_PER_PAGE, parameter="teams")
    versus, robots, paces = (
        page_of(request, rows, size=PLAYERS_PER_PAGE, parameter=name)
        for name, rows in (("versus", found.versus), ("robots", found.robots), ("paces", charts.pace_bars(found.paces)))
    )
    context = {
        "group": group,
        "records": found,
        "teams": teams,
        "charts": [(record, charts.trend(record)) for record in teams],
        "versus": versus,
        "robots": robots,
        "grid": charts.reading_grid(found.pairs),
        "paces": paces,
    }
    return render(request, "party/records.html", context)


@login_required
def team(request: HttpRequest, id: UUID) -> HttpResponse:
    team, user = shared_team(request, id), signed_in(request)
    form = TeamForm(request.POST or None, initial={"name": team.name, "listed": team.listed})
    if user.is_pupil or team.barred:
        del form.fields["listed"]
    if form.is_valid():
        with shown_on(form):
            change_team(team=team, by=user, **form.cleaned_data)
            return redirect("party:records", team.group_id)
    return render(request, "party/team.html", {"team": team, "group": team.group, "form": form})


@login_required
def export(request: HttpRequest, id: UUID, file: str) -> HttpResponse:
    return export_response(shared_group(request, id), file)


def best(request: HttpRequest) -> HttpResponse:
    variant = next((v for v in Variant if v == request.GET.get("variant")), Variant.STANDARD)
    context = {"variant": variant, "variants": Variant.choices, "rows": best_teams(variant)}
    return render(request, "party/best.html", context)
