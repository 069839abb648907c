from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView, ListAPIView
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues import services
from leagues.access import acts_as_staff, require_organiser, visible_entry, visible_league, visible_player
from leagues.ladder import rivals
from leagues.ladder.tables import table_of, with_places_from
from leagues.models import Entry, HistoryPoint
from robots.engine import Odds
from tablebots.accounts.visitors import signed_in
from tablebots.bots.access import own_version
from tablebots.kit.api import validated


class EntrySerializer(serializers.ModelSerializer[Entry]):
    league = serializers.SlugField(source="league.slug")
    bot_name = serializers.CharField(source="name")
    player = serializers.UUIDField(source="player.public_id", allow_null=True, help_text="Null for a house bot.")
    player_name = serializers.CharField()
    version = serializers.SerializerMethodField(help_text="If it is yours, the house's, or published.")
    version_number = serializers.IntegerField(source="version.number")
    rank = serializers.IntegerField(source="place.rank", allow_null=True, help_text="Null until it is scored.")
    score = serializers.FloatField(source="place.score", allow_null=True)
    exact = serializers.BooleanField(source="place.exact", allow_null=True)
    out_of = serializers.IntegerField(source="place.out_of", allow_null=True, help_text="How many are ranked.")
    trial = serializers.FloatField(source="place.trial", allow_null=True, help_text="Under summit scoring.")
    leader = serializers.BooleanField(source="place.leader", allow_null=True, help_text="Whether it holds a seat.")

    class Meta:
        model = Entry
        fields = [
            *("id", "league", "bot_name", "player", "player_name", "version", "version_number"),
            *("rank", "score", "exact", "out_of", "trial", "leader", "entered_at"),
        ]

    def get_version(self, entry: Entry) -> UUID | None:
        return entry.version_id if entry.shows_cards_to(self.context["request"].user) else None


class NewEntrySerializer(serializers.Serializer[Any]):
    version = serializers.UUIDField()
    replacing = serializers.UUIDField(required=False, help_text="An entry of yours to withdraw in the same step.")


class EntryNameSerializer(serializers.Serializer[Any]):
    bot_name = serializers.CharField(allow_blank=True, help_text="Empty gives the bot back its own name.")


class HistoryPointSerializer(serializers.ModelSerializer[HistoryPoint]):
    class Meta:
        model = HistoryPoint
        fields = ["day", "version_number", "rank", "entries", "score", "trial"]


class PairingSerializer(serializers.Serializer[Odds]):
    wins = serializers.ListField(child=serializers.FloatField(), help_text="This entry's chance, then its rival's.")
    draw = serializers.FloatField()
    exact = serializers.BooleanField()


class OpponentSerializer(serializers.Serializer[Any]):
    entry = serializers.UUIDField(source="rival.pk")
    bot_name = serializers.CharField(source="rival.name")
    score = serializers.FloatField(source="odds.score")
    odds = PairingSerializer()


def described(request: Request, entry: Entry, status: int = 200) -> Response:
    return Response(EntrySerializer(entry, context={"request": request}).data, status=status)


class Entries(ListAPIView[Entry]):
    """A league's entries: the ranked ones best first, then those that are being scored."""

    serializer_class = EntrySerializer
    permission_classes = [IsAuthenticatedOrReadOnly]
    queryset = Entry.objects.none()

    def get_queryset(self) -> QuerySet[Entry]:
        league = visible_league(self.request, self.kwargs["slug"])
        return league.entries.visible_to(self.request.user).in_full().best_first()

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        page = list(super().paginate_queryset(queryset) or [])
        return with_places_from(table_of(page[0].league), page) if page else page

    @extend_schema(
        summary="Enter a version, in place of that bot's earlier one",
        request=NewEntrySerializer,
        responses={201: EntrySerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        league, player = visible_league(request, slug), signed_in(request)
        given = validated(NewEntrySerializer, request.data)
        version = own_version(request, given["version"])
        mine = league.entries.owned_by(player)
        replacing = get_object_or_404(mine, pk=given["replacing"]) if "replacing" in given else None
        entry = services.enter_league(league=league, version=version, player=player, replacing=replacing)
        return described(request, entry, 201)


class PlayersEntries(ListAPIView[Entry]):
    """A player's entries in the leagues that you can see."""

    serializer_class = EntrySerializer
    permission_classes = [AllowAny]
    queryset = Entry.objects.none()

    def get_queryset(self) -> QuerySet[Entry]:
        player = visible_player(self.request, self.kwargs["id"])
        return Entry.objects.visible_to(self.request.user).owned_by(player).in_full().best_first()


class OneEntry(APIView):
    serializer_class = EntrySerializer
    permission_classes = [IsAuthenticatedOrReadOnly]

    def get(self, request: Request, id: UUID) -> Response:
        return described(request, visible_entry(request, id))

    @extend_schema(summary="Rename an entry, as an organiser", request=EntryNameSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        entry = visible_entry(request, id)
        require_organiser(entry.league, request.user)
        name = validated(EntryNameSerializer, request.data)["bot_name"]
        as_staff = acts_as_staff(entry.league, request.user)
        return described(request, services.rename_entry(entry=entry, name=name, as_staff=as_staff))

    @extend_schema(summary="Withdraw your entry, or remove one as an organiser")
    def delete(self, request: Request, id: UUID) -> Response:
        services.take_off(entry=visible_entry(request, id), by=signed_in(request))
        return Response(status=204)


class History(ListAPIView[HistoryPoint]):
    """Where each version of an entry stood at the end of each day on which the table changed, oldest first."""

    serializer_class = HistoryPointSerializer
    permission_classes = [AllowAny]
    queryset = HistoryPoint.objects.none()

    def get_queryset(self) -> QuerySet[HistoryPoint]:
        return visible_entry(self.request, self.kwargs["id"]).history.order_by("entered_at", "day")


class Opponents(GenericAPIView[Any]):
    serializer_class = OpponentSerializer
    permission_classes = [AllowAny]

    @extend_schema(summary="An entry's odds against each rival, best first", responses=OpponentSerializer(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        opponents: Any = rivals.opponents(visible_entry(request, id))  # A list pages as well as a queryset does.
        page: list[Any] = self.paginate_queryset(opponents) or []
        return self.get_paginated_response(OpponentSerializer(rivals.with_entries(page), many=True).data)
