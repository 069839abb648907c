from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues import services
from leagues.access import organised_league, visible_league
from leagues.models import League
from leagues.quotas import MOST_ENTRIES_PER_PLAYER
from leagues.services.leagues import SETTINGS
from robots.engine.program import MAX_CARDS
from tablebots.accounts.visitors import signed_in
from tablebots.kit.api import validated


class LeagueSerializer(serializers.ModelSerializer[League]):
    entries_per_player = serializers.IntegerField(min_value=1, max_value=MOST_ENTRIES_PER_PLAYER, required=False)
    card_limit = serializers.IntegerField(min_value=1, max_value=MAX_CARDS, required=False, allow_null=True)
    join_code = serializers.SerializerMethodField(help_text="For organisers only.")
    next_scoring = serializers.CharField(read_only=True, help_text="The next season's scoring. Empty if it stays.")

    class Meta:
        model = League
        fields = ["slug", "join_code", *SETTINGS, "next_scoring", "created_at"]
        read_only_fields = ["slug", "created_at"]
        extra_kwargs = {"visibility": {"required": False}}

    def get_join_code(self, league: League) -> str | None:
        return league.join_code if league.pk in self._organised else None

    @cached_property
    def _organised(self) -> set[int]:
        return set(League.objects.organised_by(self.context["request"].user).values_list("pk", flat=True))


class LeagueMoveSerializer(serializers.Serializer[Any]):
    new_address = serializers.BooleanField(
        default=False, help_text="Have the slug follow the name. The old one works on."
    )


class LeagueFilterSerializer(serializers.Serializer[Any]):
    joined = serializers.BooleanField(default=False, help_text="Only the leagues that you belong to.")


def described(request: Request, league: League, status: int = 200) -> Response:
    return Response(LeagueSerializer(league, context={"request": request}).data, status=status)


def settings_in(request: Request, *, partial: bool) -> dict[str, Any]:
    """Only what was sent: a form leaves out a box that isn't ticked, which must not turn a setting off."""
    given = validated(LeagueSerializer, request.data, partial=partial)
    return {setting: value for setting, value in given.items() if setting in request.data}


class Leagues(ListAPIView[League]):
    serializer_class = LeagueSerializer
    permission_classes = [IsAuthenticatedOrReadOnly]
    queryset = League.objects.none()

    def get_queryset(self) -> QuerySet[League]:
        leagues = League.objects.visible_to(self.request.user).order_by("pk")
        joined = validated(LeagueFilterSerializer, self.request.query_params)["joined"]
        return leagues.joined_by(self.request.user) if joined else leagues

    @extend_schema(summary="Public leagues, and your own", parameters=[LeagueFilterSerializer])
    def get(self, request: Request) -> Response:
        return self.list(request)

    @extend_schema(summary="Found a league", responses={201: LeagueSerializer})
    def post(self, request: Request) -> Response:
        chosen = {"visibility": League.Visibility.PRIVATE, **settings_in(request, partial=False)}
        return described(request, services.found_league(founder=signed_in(request), **chosen), 201)


class OneLeague(APIView):
    serializer_class = LeagueSerializer
    permission_classes = [IsAuthenticatedOrReadOnly]

    def get(self, request: Request, slug: str) -> Response:
        return described(request, visible_league(request, slug))

    @extend_schema(summary="Change a league's settings, or freeze its entries", parameters=[LeagueMoveSerializer])
    def patch(self, request: Request, slug: str) -> Response:
        league = organised_league(request, slug)
        changes = settings_in(request, partial=True) | validated(LeagueMoveSerializer, request.query_params)
        return described(request, services.change_league(league=league, by=signed_in(request), **changes))

    @extend_schema(summary="Delete a league, with its class accounts")
    def delete(self, request: Request, slug: str) -> Response:
        services.delete_league(league=organised_league(request, slug))
        return Response(status=204)


class JoinCode(APIView):
    @extend_schema(summary="Replace the join code", request=None, responses=LeagueSerializer)
    def post(self, request: Request, slug: str) -> Response:
        return described(request, services.change_join_code(league=organised_league(request, slug)))
