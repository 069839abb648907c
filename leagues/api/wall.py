from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.access import visible_entry
from leagues.api.entries import HistoryPointSerializer, PairingSerializer
from leagues.api.standings import WEIGHTS
from leagues.summit.prospects import Status
from leagues.summit.wall import wall_of


class MeetingSerializer(serializers.Serializer[Any]):
    beaten = serializers.BooleanField(help_text="Whether the entry wins more often than it loses.")
    odds = PairingSerializer(allow_null=True)


class GuardMeetingSerializer(MeetingSerializer):
    name = serializers.CharField(source="opponent.name")


class LeaderMeetingSerializer(MeetingSerializer):
    entry = serializers.UUIDField(source="opponent.entry.pk", allow_null=True, help_text="Null once it has left.")
    bot_name = serializers.CharField(source="opponent.name", allow_null=True)
    weight = serializers.ChoiceField(WEIGHTS, source="opponent.seat", help_text="Of its seat.")


class ProspectSerializer(serializers.Serializer[Any]):
    status = serializers.CharField(help_text=f"One of {', '.join(Status)}.")
    weight = serializers.ChoiceField(WEIGHTS, source="seat", allow_null=True, help_text="Of the seat that it holds.")
    trial_needed = serializers.FloatField(allow_null=True, help_text="Any higher trial wins a seat at this weight.")
    rival = serializers.UUIDField(source="rival.pk", allow_null=True, help_text="The leader that is in its way.")


class WallSerializer(serializers.Serializer[Any]):
    trial = serializers.FloatField(source="place.trial", allow_null=True)
    weight = serializers.ChoiceField(WEIGHTS, source="place.weight", allow_null=True)
    weight_rank = serializers.IntegerField(allow_null=True, help_text="In the table of its own weight.")
    guards = GuardMeetingSerializer(many=True)
    leaders = LeaderMeetingSerializer(many=True)
    changing = serializers.BooleanField(help_text="Whether other leaders are about to take over.")
    seat = ProspectSerializer(source="prospect", allow_null=True)
    personal_best = HistoryPointSerializer(allow_null=True, help_text="By trial under summit scoring, else by score.")


class EntryWall(APIView):
    serializer_class = WallSerializer
    permission_classes = [AllowAny]

    @extend_schema(
        summary="An entry against the guards and the leaders, its way to a seat, and its personal best",
        description="Until it is ranked under summit scoring, all but `personal_best` is empty.",
    )
    def get(self, request: Request, id: UUID) -> Response:
        return Response(WallSerializer(wall_of(visible_entry(request, id))).data)
