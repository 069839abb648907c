from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import include, path
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.access import organised_league
from leagues.teaching.models import OwnMission
from leagues.teaching.own import proofs, services
from leagues.teaching.own.access import class_to_copy_to, written_mission
from leagues.teaching.own.files import file_download
from robots.missions.json_form import MAX_BYTES
from tablebots.accounts.visitors import signed_in
from tablebots.bots.serializers import GivenProgramField, ProgramField
from tablebots.kit.api import validated
from tablebots.kit.refusals import Refusal


class OwnMissionSerializer(serializers.Serializer[OwnMission]):
    slug = serializers.CharField(help_text="It is set, and played under `/missions/`, by this.")
    league = serializers.CharField(source="league.slug")
    url = serializers.CharField(source="play_url", help_text="The path of the page where it is played.")
    mission = serializers.DictField(source="mission.to_json", help_text="In the form of a mission's file.")
    revision = serializers.IntegerField()
    proven = serializers.BooleanField(help_text="Otherwise it is a draft, which can't be set.")
    solution = ProgramField(source="solution.to_json", allow_null=True, help_text="The smallest that has passed.")
    par = serializers.IntegerField(allow_null=True)
    par_proven = serializers.BooleanField()
    searching = serializers.BooleanField(source="is_searching")
    ruled_out = serializers.IntegerField(allow_null=True, help_text="The search has shown that so few cards fail.")
    summary = serializers.SerializerMethodField(help_text="How far the proof has got, in words.")

    def get_summary(self, own: OwnMission) -> str:
        return proofs.proof_in_words(own)


class NewOwnMissionSerializer(serializers.Serializer[Any]):
    mission = serializers.DictField(required=False, help_text="In the form of a mission's file.")
    solution = GivenProgramField(required=False, allow_null=True, help_text="If it passes, the mission is proven.")
    file = serializers.FileField(required=False, allow_empty_file=True, help_text="In place of both, as multipart.")


class ChangedOwnMissionSerializer(NewOwnMissionSerializer):
    revision = serializers.IntegerField(required=False, help_text="A 409 if it is no longer the mission's.")


class MissionCopySerializer(serializers.Serializer[Any]):
    league = serializers.CharField(help_text="The slug of a private league that you organise, which may be this one.")


def _file_in(fields: dict[str, Any]) -> services.Given:
    if "file" in fields:
        return bytes(fields["file"].read(MAX_BYTES + 1))
    if "mission" not in fields:
        raise Refusal(_("Give a mission, or a file that holds one."), field="mission")
    return dict(fields["mission"]) | ({"solution": fields["solution"]} if fields.get("solution") is not None else {})


@extend_schema_view(get=extend_schema(summary="The league's own missions, with their drafts. For organisers."))
class OwnMissions(ListAPIView[OwnMission]):
    serializer_class = OwnMissionSerializer
    queryset = OwnMission.objects.none()

    def get_queryset(self) -> QuerySet[OwnMission]:
        return organised_league(self.request, self.kwargs["slug"]).own_missions.all()

    @extend_schema(summary="Write a mission", request=NewOwnMissionSerializer, responses={201: OwnMissionSerializer})
    def post(self, request: Request, slug: str) -> Response:
        league, fields = organised_league(request, slug), validated(NewOwnMissionSerializer, request.data)
        own = services.write_mission(league=league, organiser=signed_in(request), given=_file_in(fields))
        return Response(OwnMissionSerializer(own).data, status=201)


class OneOwnMission(APIView):
    @extend_schema(summary="An own mission, with its proof", responses=OwnMissionSerializer)
    def get(self, request: Request, slug: str, mission: str) -> Response:
        return Response(OwnMissionSerializer(written_mission(request, slug, mission)).data)

    @extend_schema(
        summary="Change a mission",
        description="New rules make it a draft again, and clear everyone's attempts. Stars stay.",
        request=ChangedOwnMissionSerializer,
        responses=OwnMissionSerializer,
    )
    def put(self, request: Request, slug: str, mission: str) -> Response:
        own, fields = written_mission(request, slug, mission), validated(ChangedOwnMissionSerializer, request.data)
        given, revision = _file_in(fields), fields.get("revision")
        services.change_mission(own=own, organiser=signed_in(request), given=given, revision=revision)
        return Response(OwnMissionSerializer(own).data)

    @extend_schema(summary="Delete a mission, with all work on it", responses={204: None})
    def delete(self, request: Request, slug: str, mission: str) -> Response:
        services.delete_mission(own=written_mission(request, slug, mission))
        return Response(status=204)


class Search(APIView):
    @extend_schema(
        summary="Search for the smallest answer",
        description="Ask for the mission until `searching` is false.",
        request=None,
        responses={202: OwnMissionSerializer},
    )
    def post(self, request: Request, slug: str, mission: str) -> Response:
        own = proofs.ask_search(own=written_mission(request, slug, mission), organiser=signed_in(request))
        return Response(OwnMissionSerializer(own).data, status=202)


class Copies(APIView):
    @extend_schema(
        summary="Copy a mission, with its proof", request=MissionCopySerializer, responses={201: OwnMissionSerializer}
    )
    def post(self, request: Request, slug: str, mission: str) -> Response:
        own, fields = written_mission(request, slug, mission), validated(MissionCopySerializer, request.data)
        made = services.copy_mission(own=own, league=class_to_copy_to(request.user, fields["league"]))
        return Response(OwnMissionSerializer(made).data, status=201)


class File(APIView):
    @extend_schema(summary="A mission's file, with its solution", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, slug: str, mission: str) -> HttpResponse:
        return file_download(written_mission(request, slug, mission))


of_a_league = [
    path("", OwnMissions.as_view(), name="own-missions"),
    path("<slug:mission>/", OneOwnMission.as_view(), name="own-mission"),
    path("<slug:mission>/search/", Search.as_view(), name="own-mission-search"),
    path("<slug:mission>/copies/", Copies.as_view(), name="own-mission-copies"),
    path("<slug:mission>/file/", File.as_view(), name="own-mission-file"),
]
urlpatterns = [path("leagues/<slug:slug>/own-missions/", include(of_a_league))]
