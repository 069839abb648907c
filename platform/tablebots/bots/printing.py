"""The pages and the route that hand out the deck."""

from functools import cache, lru_cache
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from tablebots.kit.api import validated
from tablebots.kit.downloads import download
from vision import deck
from vision.deck.sheets import PAPERS
from vision.deck.starter import MOST_TEAMS


@cache
def _deck_pdf(paper: str, language: str) -> bytes:
    with translation.override(language):
        return deck.deck_pdf(paper, translation)


@lru_cache(maxsize=32)
def _starter_pdf(paper: str, teams: int, language: str) -> bytes:
    with translation.override(language):
        return deck.starter_pdf(paper, teams, translation)


@require_safe
def deck_page(request: HttpRequest) -> HttpResponse:
    return render(request, "bots/deck.html", {"team_counts": range(2, MOST_TEAMS + 1)})


@require_safe
def deck_file(request: HttpRequest, paper: Literal["a4", "letter"]) -> HttpResponse:
    name = f"tablebots-deck-{paper}.pdf"
    pdf = _deck_pdf(paper, translation.get_language())
    return download(pdf, filename=name, content_type="application/pdf", attachment=False)


class StarterDeckSerializer(serializers.Serializer[Any]):
    paper = serializers.ChoiceField(list(PAPERS), default="a4")
    teams = serializers.IntegerField(
        min_value=0, max_value=MOST_TEAMS, default=0, help_text="A marked sheet for each team. 0 gives one plain sheet."
    )


class StarterDeck(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The one-sheet starter deck, or a class set of it, to print",
        parameters=[StarterDeckSerializer],
        responses={(200, "application/pdf"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> HttpResponse:
        asked = validated(StarterDeckSerializer, request.query_params)
        paper, teams = asked["paper"], asked["teams"]
        name = f"tablebots-{'class-set' if teams else 'starter-deck'}-{paper}.pdf"
        pdf = _starter_pdf(paper, teams, translation.get_language())
        return download(pdf, filename=name, content_type="application/pdf", attachment=False)
