"""The pages that hand out the deck."""

from functools import cache
from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tablebots.kit.downloads import download
from vision.deck import deck_pdf

_deck_pdf = cache(deck_pdf)


@require_safe
def deck_page(request: HttpRequest) -> HttpResponse:
    return render(request, "bots/deck.html")


@require_safe
@cache_control(public=True, max_age=3600)
def deck_file(request: HttpRequest, paper: Literal["a4", "letter"]) -> HttpResponse:
    name = f"tablebots-deck-{paper}.pdf"
    return download(_deck_pdf(paper), filename=name, content_type="application/pdf", attachment=False)
