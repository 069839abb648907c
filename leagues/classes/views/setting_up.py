"""Making a class, printing its slips, and ending it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from leagues.access import organised_league
from leagues.classes import services
from leagues.classes.access import taught_pupil
from leagues.classes.forms import PasteForm
from leagues.classes.namesakes import Line
from leagues.classes.roster import Roster
from leagues.models import League
from leagues.services import delete_league
from tablebots.accounts.visitors import signed_in
from tablebots.kit.refusals import Refusal, shown_on
from tablebots.kit.sharing import link_to_share

SLIPS_PER_SHEET = 10


def paste(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request, slug)
    services.require_private(league)
    form = PasteForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with shown_on(form):
            if "edit" not in request.POST:
                take, part = request.POST.get("take", ""), request.POST.get("part", "")
                roster = services.preview_register(league=league, text=form.pasted(), take=take, part=part)
                return _preview(request, league, roster, source=form.carried_on())
            form = PasteForm(initial={"text": form.pasted()})
    return render(request, "classes/paste.html", {"league": league, "tab": "class", "form": form})


@require_POST
def make_accounts(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request, slug)
    ticked = set(request.POST.getlist("wanted"))
    names, listed = request.POST.getlist("name"), dict(enumerate(request.POST.get("listed_as", "").splitlines()))
    lines = [Line(name, str(index) in ticked, listed_as=listed.get(index, "")) for index, name in enumerate(names)]
    roster = Roster([line for line in lines if line.name.strip()])
    try:
        slips = services.add_pupils(
            league=league, organiser=signed_in(request), names=roster.names, listed_as=roster.listed_as
        )
    except Refusal as refusal:
        return _preview(request, league, roster, fault=refusal.message)
    made = ngettext("%d account is ready. Print its slip.", "%d accounts are ready. Print their slips.", len(slips))
    messages.success(request, made % len(slips))
    return redirect(f"{reverse('classes:slips', args=[slug])}?from={slips[0].pk}")


def slips(request: HttpRequest, slug: str) -> HttpResponse:
    """Everyone's, or `only` one pupil's, or those `from` one pupil on, who were added last."""
    league = organised_league(request, slug)
    everyone = shown = services.current_slips(league=league)
    for index, slip in enumerate(everyone):
        if str(slip.pk) == request.GET.get("only"):
            shown = [slip]
        elif str(slip.pk) == request.GET.get("from"):
            shown = everyone[index:]
    if not shown:
        return redirect("classes:board", slug)
    address = link_to_share(request, reverse("classes:sign-in"))
    linked = [(slip, slip.link(address)) for slip in shown]
    sheets = [linked[start : start + SLIPS_PER_SHEET] for start in range(0, len(linked), SLIPS_PER_SHEET)]
    context = {"league": league, "tab": "class", "sheets": sheets, "address": address, "is_part": shown != everyone}
    return render(request, "classes/slips.html", context)


@require_POST
def reissue(request: HttpRequest, slug: str, id: UUID) -> HttpResponse:
    services.reissue_slip(pupil=taught_pupil(request, slug, id))
    messages.success(request, _("Here is the new slip. The old one no longer works."))
    return redirect(f"{reverse('classes:slips', args=[slug])}?only={id}")


@require_POST
def sign_out(request: HttpRequest, slug: str) -> HttpResponse:
    services.sign_everyone_out(league=organised_league(request, slug))
    messages.success(request, _("Every pupil is signed out. Their slips still work."))
    return redirect("classes:board", slug)


def delete(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request, slug)
    if request.method != "POST":
        count = league.memberships.filter(user__is_pupil=True).count()
        return render(request, "classes/delete.html", {"league": league, "tab": "class", "count": count})
    whole = "league" in request.POST
    (delete_league if whole else services.delete_class)(league=league)
    messages.success(request, _("The class is deleted, with its bots and photos."))
    return redirect("leagues:list") if whole else redirect("classes:board", slug)


def _preview(request: HttpRequest, league: League, roster: Roster, **shown: Any) -> HttpResponse:
    listed_as = "\n".join(line.listed_as for line in roster.lines)  # One field, as a form may have only so many.
    context = {"league": league, "tab": "class", "roster": roster, "listed_as": listed_as, **shown}
    return render(request, "classes/preview.html", context)
