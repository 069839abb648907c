"""The page and the panel that show a class its example."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from leagues.access import organised_league
from leagues.teaching.mistakes import examples
from tablebots.accounts.languages import speak_for_class
from tablebots.kit.refusals import Refusal
from tablebots.kit.rows import uuid_or_none


def example(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request, slug)
    speak_for_class(request, league.language)
    shown = examples.example_on_show(league)
    stamp = f"{shown.diagnosis_id}.{shown.kind}" if shown else ""
    is_poll = "HX-Request" in request.headers
    if is_poll and request.GET.get("seen") == stamp:
        return HttpResponse(status=204)  # The game plays on.
    context = {"league": league, "seen": stamp, "scene": shown and examples.scene_of(shown)}
    return render(
        request, "teaching/mistakes/example_live.html" if is_poll else "teaching/mistakes/example.html", context
    )


@require_POST
def show(request: HttpRequest, slug: str) -> HttpResponse:
    """It leads to the example too, as this screen may be the projector."""
    league = organised_league(request, slug)
    diagnosis, _dot, kind = request.POST.get("example", "").partition(".")
    try:
        examples.show_example(league=league, diagnosis=uuid_or_none(diagnosis), kind=kind)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("classes:board", slug)
    return redirect("teaching:example", slug)


@require_POST
def hide(request: HttpRequest, slug: str) -> HttpResponse:
    league = organised_league(request, slug)
    examples.hide_example(league=league)
    return redirect("teaching:example", slug)
