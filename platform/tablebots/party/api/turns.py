"""The steps of a round without the box. Each has two routes: for the table's phone, and for a player's own."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tablebots.accounts.tablets import tablet_of
from tablebots.kit.api import validated
from tablebots.party.access import PlayerOrVisitor, seated_game, shared_game, shared_player
from tablebots.party.api import answers, requests
from tablebots.party.api.games import SENDER, sender_of
from tablebots.party.models import Game
from tablebots.party.services import phones, rounds
from tablebots.party.services.warm_ups import record_warm_up
from tablebots.party.state import game_json, phone_json


class TablesPhone(APIView):
    permission_classes: Any = [PlayerOrVisitor]
    serializer_class: Any = answers.PartyGameSerializer

    @property
    def phone(self) -> str:
        return phones.THE_TABLES_PHONE

    def game(self) -> Game:
        return shared_game(self.request, self.kwargs["id"])

    def game_to_steer(self, number: int) -> Game:
        """The table's phone may beep and replay for anyone."""
        return self.game()

    def answer(self, game: Game) -> Response:
        return Response(game_json(game))


class OwnPhone(TablesPhone):
    """It needs no account, only the cookie of a browser that has taken a seat at the game's link."""

    permission_classes = [AllowAny]
    serializer_class = answers.PartyPhoneSerializer

    @property
    def phone(self) -> str:
        return tablet_of(self.request)

    def game(self) -> Game:
        return seated_game(self.request, self.kwargs["code"])

    def game_to_steer(self, number: int) -> Game:
        phones.require_robot(game := self.game(), number, self.phone)
        return game

    def answer(self, game: Game) -> Response:
        return Response(phone_json(game, self.phone))


class Peek(TablesPhone):
    # A POST, so that no cache, history or prefetch ever holds the answer.
    @extend_schema(
        summary="Without the box: the secret target",
        parameters=SENDER,
        request=None,
        responses=answers.PartyTargetSerializer,
    )
    def post(self, request: Request, number: int, **_game: Any) -> Response:
        game = self.game()
        target = rounds.peek(game=game, number=number, sender=sender_of(request))
        phones.require_robot(game, number, self.phone)
        return Response({"target": target})


class Beeps(TablesPhone):
    @extend_schema(
        summary="Without the box: the robot has arrived", parameters=SENDER, request=requests.PartyBeepsSerializer
    )
    def put(self, request: Request, number: int, **_game: Any) -> Response:
        game = self.game_to_steer(number)
        fields = validated(requests.PartyBeepsSerializer, request.data)
        return self.answer(rounds.record_beeps(game=game, number=number, sender=sender_of(request), **fields))


class Replay(TablesPhone):
    @extend_schema(summary="Without the box: start a botched round again", parameters=SENDER, request=None)
    def post(self, request: Request, number: int, **_game: Any) -> Response:
        game = self.game_to_steer(number)
        return self.answer(rounds.replay_round(game=game, number=number, sender=sender_of(request)))


class Guesses(TablesPhone):
    @extend_schema(
        summary="Versus without the box: guess in secret", parameters=SENDER, request=requests.PartyPicksSerializer
    )
    def put(self, request: Request, number: int, **_game: Any) -> Response:
        game = self.game()
        picks, sender = validated(requests.PartyPicksSerializer, request.data)["picks"], sender_of(request)
        return self.answer(
            phones.guess_in_secret(game=game, number=number, picks=picks, phone=self.phone, sender=sender)
        )


class OwnGame(OwnPhone):
    @extend_schema(summary="What a player's own phone shows of a game")
    def get(self, request: Request, code: str) -> Response:
        return self.answer(self.game())


class OwnPeek(OwnPhone, Peek):
    pass


class OwnBeeps(OwnPhone, Beeps):
    pass


class OwnReplay(OwnPhone, Replay):
    pass


class OwnGuesses(OwnPhone, Guesses):
    pass


class SeatsPhone(TablesPhone):
    @extend_schema(summary="Bring a player back to the table's phone", responses={200: answers.PartyGameSerializer})
    def delete(self, request: Request, id: UUID, player: UUID) -> Response:
        return self.answer(phones.free_seat(game=self.game(), player=player))


class WarmUp(APIView):
    permission_classes = [PlayerOrVisitor]

    @extend_schema(summary="Keep a warm-up's trip", request=requests.PartyWarmUpSerializer, responses={204: None})
    def put(self, request: Request, id: UUID) -> Response:
        player = shared_player(request, id)
        record_warm_up(player=player, **validated(requests.PartyWarmUpSerializer, request.data))
        return Response(status=204)
