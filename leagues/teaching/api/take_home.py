from typing import Any
from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.api.members import TrophySerializer
from leagues.classes.access import own_class_account, pupils_of, taught_pupil
from leagues.models import Membership
from leagues.teaching.access import taught_league
from leagues.teaching.take_home import ChapterStars, Piece, TakeHome, take_homes
from tablebots.bots.serializers import ProgramField


class TakeHomeBotSerializer(serializers.Serializer[Piece]):
    name = serializers.CharField()
    program = ProgramField(source="program.to_json")
    cards = serializers.IntegerField(source="program.size")
    made_at = serializers.DateTimeField()
    mission = serializers.CharField(allow_null=True, help_text="The mission that it answers, if it is no saved bot.")


class ChapterStarsSerializer(serializers.Serializer[ChapterStars]):
    slug = serializers.CharField()
    title = serializers.CharField()
    stars = serializers.IntegerField()
    passed = serializers.IntegerField(help_text="How many of its missions.")


class TakeHomeSerializer(serializers.Serializer[TakeHome]):
    id = serializers.UUIDField(source="pupil.pk", help_text="The member's.")
    name = serializers.CharField(source="pupil.name")
    look = serializers.CharField(source="pupil.user.look", allow_blank=True)
    first = TakeHomeBotSerializer(allow_null=True)
    latest = TakeHomeBotSerializer(allow_null=True, help_text="Null until there is a second.")
    stars = serializers.IntegerField()
    passed = serializers.IntegerField(help_text="How many missions.")
    tries = serializers.IntegerField()
    chapters = ChapterStarsSerializer(many=True, help_text="Those with a star.")
    trophies = TrophySerializer(many=True, help_text="The best first.")


class TakeHomes(ListAPIView[Membership]):
    """What each class account takes home. For organisers."""

    serializer_class: Any = TakeHomeSerializer
    queryset = Membership.objects.none()

    def list(self, request: Request, slug: str) -> Response:
        league = taught_league(request, slug)
        pages = take_homes(league, self.paginate_queryset(pupils_of(league)) or [])
        return self.get_paginated_response(self.get_serializer(pages, many=True).data)


class PupilsTakeHome(APIView):
    @extend_schema(summary="What one pupil takes home, for organisers", responses=TakeHomeSerializer)
    def get(self, request: Request, slug: str, id: UUID) -> Response:
        return _answer(taught_pupil(request, slug, id))


class OwnTakeHome(APIView):
    @extend_schema(summary="What you take home, for a class account", responses=TakeHomeSerializer)
    def get(self, request: Request) -> Response:
        return _answer(own_class_account(request))


def _answer(pupil: Membership) -> Response:
    [page] = take_homes(pupil.league, [pupil])
    return Response(TakeHomeSerializer(page).data)


urlpatterns = [
    path("account/take-home/", OwnTakeHome.as_view(), name="own-take-home"),
    path("leagues/<slug:slug>/take-home/", TakeHomes.as_view(), name="take-homes"),
    path("leagues/<slug:slug>/pupils/<uuid:id>/take-home/", PupilsTakeHome.as_view(), name="take-home"),
]
