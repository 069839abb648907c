from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.access import organised_league
from leagues.classes.board import Group, progress_of, shared_misunderstandings
from leagues.classes.serializers import MisunderstandingSerializer
from leagues.models import League
from leagues.teaching.mistakes import examples
from leagues.teaching.models import Diagnosis
from robots.missions.mistakes import Kind
from tablebots.kit.api import validated


class CaseSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="pupil.pk")
    name = serializers.CharField(source="pupil.name")
    misunderstanding = MisunderstandingSerializer(source="found")


class SharedMisunderstandingSerializer(serializers.Serializer[Group]):
    kind = serializers.ChoiceField(list(Kind), source="example.kind")
    name = serializers.CharField(source="example.label")
    pupils = CaseSerializer(many=True, source="cases")
    example = MisunderstandingSerializer(help_text="The one that the status board offers for the projector.")


class ChosenExampleSerializer(serializers.Serializer[Any]):
    diagnosis = serializers.UUIDField()
    kind = serializers.ChoiceField(list(Kind))


class SceneSerializer(serializers.Serializer[examples.Scene]):
    kind = serializers.ChoiceField(list(Kind), source="found.kind")
    name = serializers.CharField(source="found.label")
    question = serializers.CharField(source="found.question")
    mission = serializers.CharField(source="found.mission", help_text="Empty for a bot, which meets a guard.")
    program = serializers.JSONField(source="program.to_json")
    place = serializers.IntegerField(source="found.finding.place")
    game = serializers.SerializerMethodField(help_text="As a replay's, with the paths of the first seat.")
    turn = serializers.IntegerField(source="showing.turn", help_text="Where to stop.")
    ending = serializers.CharField()

    def get_game(self, scene: examples.Scene) -> dict[str, Any]:
        return scene.showing.game.to_json(events=True, paths_for=[0])


class ShownExampleSerializer(serializers.Serializer[Any]):
    example = SceneSerializer(allow_null=True)


class Misunderstandings(ListAPIView[Diagnosis]):
    """Pupils by what their latest attempt and their newest bot show, the commonest first. For organisers."""

    serializer_class: Any = SharedMisunderstandingSerializer
    queryset = Diagnosis.objects.none()

    def get_queryset(self) -> Any:
        return shared_misunderstandings(progress_of(organised_league(self.request, self.kwargs["slug"])))


class ShownExample(APIView):
    @extend_schema(summary="The nameless example on the class's projector", responses=ShownExampleSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return _on_show(organised_league(request, slug))

    @extend_schema(
        summary="Put an example on the projector, for 20 minutes",
        request=ChosenExampleSerializer,
        responses=ShownExampleSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        league = organised_league(request, slug)
        examples.show_example(league=league, **validated(ChosenExampleSerializer, request.data))
        return _on_show(league)

    @extend_schema(summary="Take the example off the projector", responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        examples.hide_example(league=organised_league(request, slug))
        return Response(status=204)


def _on_show(league: League) -> Response:
    shown = examples.example_on_show(league)
    return Response(ShownExampleSerializer({"example": shown and examples.scene_of(shown)}).data)


urlpatterns = [
    path("leagues/<slug:slug>/misunderstandings/", Misunderstandings.as_view(), name="misunderstandings"),
    path("leagues/<slug:slug>/example/", ShownExample.as_view(), name="example"),
]
