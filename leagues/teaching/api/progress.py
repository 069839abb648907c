from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.api.standings import CSV_FILE
from leagues.classes.serializers import MisunderstandingSerializer
from leagues.teaching.access import players_of, taught_cell, taught_league
from leagues.teaching.assignments import assignments_of
from leagues.teaching.grid import Grid, Row, grid_csv
from leagues.teaching.work import STUCK_TRIES, attempts_of
from tablebots.accounts.visitors import signed_in
from tablebots.kit.api import Pages
from tablebots.kit.downloads import in_english
from tablebots.kit.wording import say
from tablebots.missions import reports
from tablebots.missions.models import Attempt
from tablebots.missions.serializers import AttemptSerializer, ShowingSerializer
from tablebots.missions.services import judge_program


class WorkSerializer(serializers.Serializer[Any]):
    passed = serializers.BooleanField()
    stars = serializers.IntegerField()
    tries = serializers.IntegerField()


class ProgressRowSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="The member's.")
    name = serializers.CharField()
    missions = serializers.DictField(
        child=WorkSerializer(),
        help_text="By slug: every mission for a class account, and for another player those that are set for them.",
    )
    stuck = serializers.ListField(
        child=serializers.CharField(), help_text=f"The missions with {STUCK_TRIES} tries or more, and no pass."
    )


class TaughtAttemptSerializer(AttemptSerializer):
    misunderstandings = MisunderstandingSerializer(
        many=True,
        source="diagnosis.misunderstandings",
        allow_null=True,
        help_text="Null until it has been looked into, which only a class account's attempt is.",
    )

    class Meta(AttemptSerializer.Meta):
        fields = [*AttemptSerializer.Meta.fields, "misunderstandings"]


class JudgedAttemptSerializer(AttemptSerializer):
    summary = serializers.CharField()
    failure = ShowingSerializer(allow_null=True, help_text="A game that goes wrong, unless the chance is 1.")

    class Meta(AttemptSerializer.Meta):
        fields = [*AttemptSerializer.Meta.fields, "summary", "failure"]


class Progress(APIView):
    pagination_class = Pages

    @extend_schema(summary="The grid: a row for each pupil", responses=ProgressRowSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        league, pages = taught_league(request, slug), Pages()
        grid = Grid(league, pages.paginate_queryset(players_of(league), request))
        return pages.get_paginated_response([_row(grid, row) for row in grid.rows])


def _row(grid: Grid, row: Row) -> dict[str, Any]:
    """A serializer would take too long over so many cells."""
    shown = {slug: row.on(slug) for slug in grid.missions if row.shows(slug)}
    missions = {slug: {"passed": work.passed, "stars": work.stars, "tries": work.tries} for slug, work in shown.items()}
    stuck = [slug for slug, work in shown.items() if work.stuck]
    return {"id": row.pupil.pk, "name": row.pupil.name, "missions": missions, "stuck": stuck}


class ProgressFile(APIView):
    @extend_schema(summary="The whole grid, for a spreadsheet", responses=CSV_FILE)
    def get(self, request: Request, slug: str) -> HttpResponse:
        league = taught_league(request, slug)
        with in_english():
            return grid_csv(league)


class Attempts(ListAPIView[Attempt]):
    """A pupil's attempts at a mission, oldest first. For organisers."""

    serializer_class = TaughtAttemptSerializer
    queryset = Attempt.objects.none()

    def get_queryset(self) -> QuerySet[Attempt]:
        pupil, mission = taught_cell(self.request, **self.kwargs)
        return attempts_of(pupil, mission.slug, assignments_of(pupil.league))


class OneAttempt(APIView):
    @extend_schema(summary="A pupil's attempt, with its failing game", responses=JudgedAttemptSerializer)
    def get(self, request: Request, slug: str, id: UUID, mission: str, attempt: UUID) -> Response:
        pupil, built_in = taught_cell(request, slug, id, mission)
        found = get_object_or_404(attempts_of(pupil, mission, assignments_of(pupil.league)), pk=attempt)
        verdict = judge_program(mission=built_in, program=found.program, who=signed_in(request))
        judged = {"summary": say(verdict.summary), "failure": verdict.failure and reports.showing(verdict.failure)}
        return Response({**AttemptSerializer(found).data, **judged})


of_a_class = [
    path("", Progress.as_view(), name="progress"),
    path("csv/", ProgressFile.as_view(), name="progress-csv"),
    path("<uuid:id>/<slug:mission>/attempts/", Attempts.as_view(), name="pupil-attempts"),
    path("<uuid:id>/<slug:mission>/attempts/<uuid:attempt>/", OneAttempt.as_view(), name="pupil-attempt"),
]
urlpatterns = [path("leagues/<slug:slug>/progress/", include(of_a_class))]
