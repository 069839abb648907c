"""Take-home pages, to print."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe

from leagues.classes.access import own_class_account, pupils_of, taught_pupil
from leagues.classes.roster import MOST_NAMES
from leagues.teaching.access import taught_league
from leagues.teaching.take_home import take_homes
from tablebots.kit.paging import page_of


@require_safe
@login_required
def own(request: HttpRequest) -> HttpResponse:
    pupil = own_class_account(request)
    context = {"league": pupil.league, "sheets": take_homes(pupil.league, [pupil])}
    return render(request, "teaching/take_home/own.html", context)


@require_safe
def of_a_class(request: HttpRequest, slug: str, id: UUID | None = None) -> HttpResponse:
    league = taught_league(request, slug)
    page = page_of(request, [taught_pupil(request, slug, id)] if id else pupils_of(league), size=MOST_NAMES)
    context = {"league": league, "tab": "class", "part": "take-home", "page": page, "is_one": bool(id)}
    with translation.override(league.language):
        sheets = take_homes(league, list(page))
    return render(request, "teaching/take_home/class.html", {**context, "sheets": sheets})
