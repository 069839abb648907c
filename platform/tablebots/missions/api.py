from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tablebots.accounts.visitors import maker_of, spender
from tablebots.bots.serializers import NewProgramSerializer
from tablebots.bots.services import program_from
from tablebots.kit.api import Pages, validated
from tablebots.missions import playing, reports, serializers, services
from tablebots.missions.access import own_progress, visible_mission
from tablebots.missions.journey import Journey
from tablebots.missions.models import Attempt


class Missions(APIView):
    permission_classes = [AllowAny]
    pagination_class = Pages

    @extend_schema(
        summary="The missions in order, with your stars", responses=serializers.MissionOutlineSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        outlines: Any = [reports.outline(stop) for stop in Journey(maker_of(request)).stops.values()]
        pages = Pages()
        return pages.get_paginated_response(pages.paginate_queryset(outlines, request))


class OneMission(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="A mission, with your progress", responses=serializers.MissionSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(reports.briefing(Journey(maker_of(request)), visible_mission(request, slug)))


@extend_schema_view(get=extend_schema(summary="Your attempts at a mission, oldest first"))
class Attempts(generics.ListAPIView[Attempt]):
    permission_classes = [AllowAny]
    queryset = Attempt.objects.none()
    serializer_class = serializers.AttemptSerializer

    def get_queryset(self) -> QuerySet[Attempt]:
        progress = own_progress(self.request, visible_mission(self.request, self.kwargs["slug"]))
        return progress.attempts.all() if progress else Attempt.objects.none()

    @extend_schema(
        summary="Try a mission",
        description="It is judged over every start and coin flip. With no token, it counts for your session's cookie.",
        request=NewProgramSerializer,
        responses={201: serializers.VerdictSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        mission = visible_mission(request, slug)
        program = program_from(validated(NewProgramSerializer, request.data)["program"])
        verdict = services.judge_program(mission=mission, program=program, who=spender(request))
        maker = maker_of(request, making=True)
        attempt = services.record_attempt(maker=maker, mission=mission, program=program, verdict=verdict)
        # Fetched again, as this attempt may have become its solution.
        return Response(reports.result(Journey(maker), visible_mission(request, slug), attempt, verdict), status=201)


urlpatterns = [
    path("missions/", Missions.as_view(), name="missions"),
    path("missions/<slug:slug>/", OneMission.as_view(), name="mission"),
    path("missions/<slug:slug>/attempts/", Attempts.as_view(), name="mission-attempts"),
    path("missions/<slug:slug>/run/", playing.Run.as_view(), name="mission-run"),
]
