from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.access import visible_league
from leagues.api.entries import PairingSerializer
from leagues.exports import standings_csv
from leagues.ladder import rivals
from leagues.ladder.standings import pending
from leagues.ladder.tables import Table, opponents_in, table_of
from leagues.models import Standing
from leagues.summit.opponents import meetings
from robots.engine import Weight
from tablebots.kit.api import Pages, validated
from tablebots.kit.downloads import in_english

CSV_FILE = {(200, "text/csv"): OpenApiTypes.STR}
WEIGHTS = [weight.value for weight in Weight]
LAST_POSITION = 1_000_000


class TableRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    bot_name = serializers.CharField()
    score = serializers.FloatField(allow_null=True, help_text="The mean of win + draw / 3. Null for a lone entry.")
    player_name = serializers.CharField()
    win = serializers.FloatField(allow_null=True)
    draw = serializers.FloatField(allow_null=True)
    loss = serializers.FloatField(allow_null=True)
    exact = serializers.BooleanField(help_text="False if any of its duels was estimated by sampling.")
    cards = serializers.IntegerField(allow_null=True, help_text="Without number cards. Null in a season of 0.1.0.")
    trial = serializers.FloatField(required=False, help_text="Under summit scoring: the mean against the guards.")
    weight = serializers.ChoiceField(WEIGHTS, required=False, help_text="Under summit scoring.")
    leader = serializers.BooleanField(required=False, help_text="Under summit scoring: whether it holds a seat.")

    def to_representation(self, row: Any) -> dict[str, Any]:
        shown = super().to_representation(row)
        if row.trial is None:
            del shown["trial"], shown["weight"], shown["leader"]
        return shown


class WeightSerializer(serializers.Serializer[Any]):
    weight = serializers.ChoiceField(
        WEIGHTS, default=Weight.HEAVY.value, help_text="The table without the heavier bots, ranked afresh."
    )


def weight_in(request: Request) -> Weight:
    return Weight(validated(WeightSerializer, request.query_params)["weight"])


class StandingSerializer(TableRowSerializer):
    entry = serializers.UUIDField(source="pk")
    player = serializers.UUIDField(source="player.public_id", allow_null=True)
    movement = serializers.IntegerField(help_text="Places gained on the last day on which the table changed.")


class GridCornerSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(default=1, min_value=1, max_value=LAST_POSITION, help_text="The first row's place.")
    column = serializers.IntegerField(default=1, min_value=1, max_value=LAST_POSITION)


@extend_schema_field(PairingSerializer)
class GridCellField(serializers.Field[Any, Any, Any, Any]):
    """A field, because the schema forgets that a serializer inside a list may be null."""

    def to_representation(self, value: Any) -> Any:
        return PairingSerializer(value).data


class GuardColumnSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    cells = serializers.ListField(child=GridCellField(allow_null=True), help_text="One for each row.")


class GridSerializer(serializers.Serializer[Any]):
    rows = StandingSerializer(many=True)
    columns = StandingSerializer(many=True)
    cells = serializers.ListField(child=serializers.ListField(child=GridCellField(allow_null=True)))
    guards = GuardColumnSerializer(many=True, help_text="Empty but under summit scoring.")


class StandingsPages(Pages):
    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        page = super().get_paginated_response_schema(schema)
        page["properties"]["pending"] = {"type": "integer", "description": "0 once every entry is scored."}
        page["required"].append("pending")
        return page


class Standings(GenericAPIView[Standing]):
    serializer_class = StandingSerializer
    pagination_class = StandingsPages
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The ladder, best first", parameters=[WeightSerializer], responses=StandingSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        league = visible_league(request, slug)
        before = pending(league)
        table: Any = table_of(league, weight_in(request))  # It pages as well as a queryset does.
        rows = self.paginate_queryset(table)
        response = self.get_paginated_response(StandingSerializer(rows, many=True).data)
        # Asked on both sides of the reading, so that a change that overlaps it is never reported as settled.
        response.data["pending"] = before or pending(league)
        return response


class StandingsFile(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="The whole ladder, for a spreadsheet", parameters=[WeightSerializer], responses=CSV_FILE)
    def get(self, request: Request, slug: str) -> HttpResponse:
        league, weight = visible_league(request, slug), weight_in(request)
        with in_english():
            return standings_csv(league, weight)


class Grid(APIView):
    serializer_class = GridSerializer
    permission_classes = [AllowAny]

    @extend_schema(
        summary=f"{rivals.GRID_SIDE} rows and columns of the head-to-head grid",
        description="Under summit scoring, the columns are the leaders, and `guards` has twelve more.",
        parameters=[GridCornerSerializer],
    )
    def get(self, request: Request, slug: str) -> Response:
        league = visible_league(request, slug)
        table = table_of(league)
        corner = validated(GridCornerSerializer, request.query_params)
        rows, columns = _stretch(table, corner["row"]), _stretch(opponents_in(table), corner["column"])
        cells = [[odds for _column, odds in row.cells] for row in rivals.grid(rows, columns)]
        guards = _guard_columns(rows) if league.is_summit else []
        return Response(GridSerializer({"rows": rows, "columns": columns, "cells": cells, "guards": guards}).data)


def _guard_columns(rows: list[Standing]) -> list[dict[str, Any]]:
    columns = zip(*(met.guards for met in meetings(rows, [])), strict=True)
    return [{"name": column[0].opponent.name, "cells": [meeting.odds for meeting in column]} for column in columns]


def _stretch(table: Table, first: int) -> list[Standing]:
    return list(table[first - 1 : first - 1 + rivals.GRID_SIDE])
