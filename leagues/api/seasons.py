from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues import services
from leagues.access import organised_season, visible_league, visible_season
from leagues.api.standings import CSV_FILE, TableRowSerializer, WeightSerializer, weight_in
from leagues.exports import season_csv
from leagues.models import FinalStanding, Season
from tablebots.accounts.visitors import signed_in
from tablebots.kit.api import validated
from tablebots.kit.downloads import in_english


class SeasonSerializer(serializers.ModelSerializer[Season]):
    title = serializers.CharField(read_only=True, help_text="Its name, or else its number.")

    class Meta:
        model = Season
        fields = ["number", "name", "title", "scoring", "started_at", "closes_at", "closed_at"]
        read_only_fields = ["number", "scoring", "started_at", "closed_at"]


class Seasons(ListAPIView[Season]):
    """A league's seasons, the current one first."""

    serializer_class = SeasonSerializer
    permission_classes = [AllowAny]
    queryset = Season.objects.none()

    def get_queryset(self) -> QuerySet[Season]:
        return visible_league(self.request, self.kwargs["slug"]).seasons.order_by("-number")


class OneSeason(APIView):
    serializer_class = SeasonSerializer
    permission_classes = [IsAuthenticatedOrReadOnly]

    def get(self, request: Request, slug: str, number: int) -> Response:
        return Response(SeasonSerializer(visible_season(request, slug, number)).data)

    @extend_schema(summary="Name the current season, or set the time at which it closes")
    def patch(self, request: Request, slug: str, number: int) -> Response:
        season = organised_season(request, slug, number)
        plan: dict[str, Any] = {"name": season.name, "closes_at": season.closes_at}
        plan |= validated(SeasonSerializer, request.data, partial=True)
        return Response(SeasonSerializer(services.plan_season(season=season, **plan)).data)


class Close(APIView):
    @extend_schema(
        summary="Close a season",
        description="If entries are still being scored, `closed_at` stays null until they are.",
        request=None,
        responses=SeasonSerializer,
    )
    def post(self, request: Request, slug: str, number: int) -> Response:
        season = services.close_season(season=organised_season(request, slug, number), organiser=signed_in(request))
        return Response(SeasonSerializer(season).data)


@extend_schema(parameters=[WeightSerializer])
class Table(ListAPIView[FinalStanding]):
    """A closed season's final table. The current season's is empty: it has the league's standings."""

    serializer_class = TableRowSerializer
    permission_classes = [AllowAny]
    queryset = FinalStanding.objects.none()

    def get_queryset(self) -> QuerySet[FinalStanding]:
        return visible_season(self.request, **self.kwargs).rows(weight_in(self.request))

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        weight = weight_in(self.request)
        return [row.in_table(weight) for row in super().paginate_queryset(queryset) or []]


class TableFile(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="A closed season's final table, for a spreadsheet", parameters=[WeightSerializer], responses=CSV_FILE
    )
    def get(self, request: Request, slug: str, number: int) -> HttpResponse:
        season, weight = visible_season(request, slug, number), weight_in(request)
        with in_english():
            return season_csv(season, weight)
