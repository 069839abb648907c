from typing import Any
from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.teaching import assignments
from leagues.teaching.access import taught_assignment, taught_league
from leagues.teaching.models import Assignment
from leagues.teaching.to_do import tasks_of
from tablebots.kit.api import validated

LONGEST_LIST = 2000
DUE = "The last day, in the league's time zone."


class AssignmentSerializer(serializers.ModelSerializer[Assignment]):
    missions = serializers.ListField(child=serializers.CharField())
    pupils = serializers.SerializerMethodField(help_text="Member ids, or null for everyone.")

    class Meta:
        model = Assignment
        fields = ["id", "missions", "pupils", "due", "set_at"]

    def get_pupils(self, assignment: Assignment) -> list[UUID] | None:
        return None if assignment.for_everyone else sorted(assignment.chosen)


class ShortList(serializers.ListField):
    """Its length is checked before its items are."""

    def run_child_validation(self, data: Any) -> Any:
        if len(data) > LONGEST_LIST:
            self.fail("max_length", max_length=LONGEST_LIST)
        return super().run_child_validation(data)


class NewAssignmentSerializer(serializers.Serializer[Any]):
    missions = ShortList(child=serializers.CharField(), required=False, help_text="Slugs.")
    chapters = ShortList(child=serializers.CharField(), required=False, help_text="Slugs.")
    pupils = ShortList(
        child=serializers.UUIDField(), required=False, allow_null=True, help_text="Member ids. Without them, everyone."
    )
    due = serializers.DateField(required=False, allow_null=True, help_text=DUE)


class AssignmentDateSerializer(serializers.Serializer[Any]):
    due = serializers.DateField(required=False, allow_null=True, help_text=DUE)


class SetMissionSerializer(serializers.Serializer[Any]):
    league = serializers.CharField(source="league.slug")
    mission = serializers.CharField(source="mission.slug")
    title = serializers.CharField()
    url = serializers.CharField(help_text="The path of its page.")
    due = serializers.DateField(allow_null=True, help_text=DUE)
    late = serializers.BooleanField(source="is_late")
    passed = serializers.BooleanField(source="work.passed")
    stars = serializers.IntegerField(source="work.stars")
    tries = serializers.IntegerField(source="work.tries")


class Assignments(ListAPIView[Assignment]):
    """What has been set, oldest first. For organisers."""

    serializer_class = AssignmentSerializer
    queryset = Assignment.objects.none()

    def get_queryset(self) -> Any:
        return assignments.assignments_of(taught_league(self.request, self.kwargs["slug"]))

    @extend_schema(
        summary="Set missions or chapters",
        description="Setting the same for the same pupils again gives the same assignment, with any new date.",
        request=NewAssignmentSerializer,
        responses={201: AssignmentSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        league = taught_league(request, slug)
        assignment = assignments.set_work(league=league, **validated(NewAssignmentSerializer, request.data))
        return Response(AssignmentSerializer(assignment).data, status=201)


class OneAssignment(APIView):
    @extend_schema(summary="Change the date", request=AssignmentDateSerializer, responses=AssignmentSerializer)
    def patch(self, request: Request, slug: str, id: UUID) -> Response:
        assignment = taught_assignment(request, slug, id)
        due = validated(AssignmentDateSerializer, request.data).get("due", assignment.due)
        return Response(AssignmentSerializer(assignments.change_date(assignment=assignment, due=due)).data)

    @extend_schema(summary="Take an assignment back", description="Pupils keep their stars.", responses={204: None})
    def delete(self, request: Request, slug: str, id: UUID) -> Response:
        assignments.take_back(assignment=taught_assignment(request, slug, id))
        return Response(status=204)


class SetForMe(ListAPIView[Assignment]):
    """Each mission that is set for you, the soonest date first."""

    serializer_class: Any = SetMissionSerializer
    queryset = Assignment.objects.none()

    def get_queryset(self) -> Any:
        return tasks_of(self.request.user)


urlpatterns = [
    path("assignments/", SetForMe.as_view(), name="own-assignments"),
    path("leagues/<slug:slug>/assignments/", Assignments.as_view(), name="assignments"),
    path("leagues/<slug:slug>/assignments/<uuid:id>/", OneAssignment.as_view(), name="assignment"),
]
