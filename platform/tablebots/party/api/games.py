from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from tablebots.accounts.visitors import signed_in
from tablebots.kit.api import validated
from tablebots.party.access import PlayerOrVisitor, shared_game, shared_group, starter
from tablebots.party.api import requests
from tablebots.party.api.answers import PartyGameSerializer
from tablebots.party.changes import Sender
from tablebots.party.models import Game
from tablebots.party.services import corrections, games, rounds
from tablebots.party.state import game_json

SENDER = [requests.PartySenderSerializer]


def sender_of(request: Request) -> Sender:
    return Sender(**validated(requests.PartySenderSerializer, request.query_params))


def _setup(request: Request, serializer: type[Serializer[Any]]) -> dict[str, Any]:
    fields = validated(serializer, request.data)
    group = shared_group(request, fields["group"]) if "group" in fields else None
    return {**fields, "group": group, "by": signed_in(request)}


class Games(ListAPIView[Game]):
    """The games of all your groups, newest first."""

    serializer_class = PartyGameSerializer

    def get_queryset(self) -> QuerySet[Game]:
        return Game.objects.visible_to(self.request.user).in_full()

    @extend_schema(summary="Start a game", request=requests.PartyNewGameSerializer, responses={201: serializer_class})
    def post(self, request: Request) -> Response:
        return Response(game_json(games.start_game(**_setup(request, requests.PartyNewGameSerializer))), status=201)


class History(ListAPIView[Game]):
    """A group's games, newest first."""

    serializer_class = PartyGameSerializer
    queryset = Game.objects.none()

    def get_queryset(self) -> QuerySet[Game]:
        return shared_group(self.request, self.kwargs["id"]).games.in_full()


class GameRoute(APIView):
    serializer_class = PartyGameSerializer


class PastGames(GameRoute):
    @extend_schema(
        summary="Enter a past game as a date and totals",
        request=requests.PartyPastGameSerializer,
        responses={201: PartyGameSerializer},
    )
    def post(self, request: Request) -> Response:
        game = games.enter_past_game(**_setup(request, requests.PartyPastGameSerializer))
        return Response(game_json(game), status=201)


class OneGame(GameRoute):
    permission_classes = [PlayerOrVisitor]

    def get(self, request: Request, id: UUID) -> Response:
        return Response(game_json(shared_game(request, id)))

    @extend_schema(
        summary="Correct a game, abandon it, or take it up again", request=requests.PartyGameChangeSerializer
    )
    def patch(self, request: Request, id: UUID) -> Response:
        game = shared_game(request, id)
        fields = validated(requests.PartyGameChangeSerializer, request.data, partial=True)
        return Response(game_json(corrections.correct_game(game=game, **fields)))

    def delete(self, request: Request, id: UUID) -> Response:
        games.delete_game(game=shared_game(request, id))
        return Response(status=204)


class Rematch(GameRoute):
    permission_classes = [PlayerOrVisitor]

    @extend_schema(summary="Same again", request=requests.PartyRematchSerializer, responses={201: PartyGameSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        game = shared_game(request, id)
        fields = validated(requests.PartyRematchSerializer, request.data)
        rematch = games.start_rematch(game=game, by=starter(request), **fields)
        return Response(game_json(rematch), status=201)


@extend_schema(parameters=SENDER)
class OneRound(GameRoute):
    permission_classes = [PlayerOrVisitor]

    @extend_schema(summary="Score a round, or replace its score", request=requests.PartyScoreSerializer)
    def put(self, request: Request, id: UUID, number: int) -> Response:
        game = shared_game(request, id)
        fields = validated(requests.PartyScoreSerializer, request.data)
        return Response(game_json(rounds.score_round(game=game, number=number, sender=sender_of(request), **fields)))

    @extend_schema(summary="Undo a round", responses={200: PartyGameSerializer})
    def delete(self, request: Request, id: UUID, number: int) -> Response:
        game = shared_game(request, id)
        return Response(game_json(rounds.undo_round(game=game, number=number, sender=sender_of(request))))
