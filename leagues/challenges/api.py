from typing import Any
from uuid import UUID

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.access import name_known_to
from leagues.challenges import access, services, sides
from leagues.challenges.models import Answer, Challenge
from leagues.challenges.winners import named, winning_answers
from robots.engine import play
from tablebots.accounts.metering import charged
from tablebots.accounts.visitors import maker_of, signed_in, spender
from tablebots.bots.access import own_version
from tablebots.bots.serializers import GivenProgramField
from tablebots.bots.services import program_from, require_ok
from tablebots.kit.api import validated
from tablebots.kit.sharing import link_to_share


class NewChallengeSerializer(serializers.Serializer[Any]):
    version = serializers.UUIDField()


class ChallengeSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="The secret of its link.")
    url = serializers.URLField()
    bot_name = serializers.CharField()
    player_name = serializers.CharField()
    version = serializers.UUIDField(allow_null=True, help_text="Null unless the challenge is yours.")
    tries = serializers.IntegerField()
    winners = serializers.IntegerField(help_text="How many people have beaten it.")
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)


class NewAnswerSerializer(serializers.Serializer[Any]):
    program = GivenProgramField(required=False)
    version = serializers.UUIDField(required=False, help_text="One of your own, in place of a program.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError(_("Give exactly one of program and version."))
        return attrs


class AnswerOddsSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    win = serializers.FloatField(help_text="The answer's chance to win.")
    draw = serializers.FloatField()
    loss = serializers.FloatField()
    exact = serializers.BooleanField()
    beaten = serializers.BooleanField(help_text="Whether the answer wins more often than it loses.")
    created_at = serializers.DateTimeField()


class AnswerSerializer(AnswerOddsSerializer):
    challenge = serializers.UUIDField()
    game = serializers.DictField(help_text="As from `POST /games/`, with the answer in seat 0.")


class WinnerSerializer(AnswerOddsSerializer):
    player_name = serializers.CharField(allow_null=True, help_text="Null for a visitor.")


class Challenges(GenericAPIView[Challenge]):
    serializer_class = ChallengeSerializer

    @extend_schema(summary="Your challenges, newest first", responses=ChallengeSerializer(many=True))
    def get(self, request: Request) -> Response:
        own = Challenge.objects.visible_to(request.user).owned_by(request.user).order_by("-created_at")
        return self.get_paginated_response([_challenge(request, row) for row in self.paginate_queryset(own) or []])

    @extend_schema(
        summary="Start a challenge",
        description="A version has at most one that is open, and asking again gives that one.",
        request=NewChallengeSerializer,
        responses={201: ChallengeSerializer},
    )
    def post(self, request: Request) -> Response:
        version = own_version(request, validated(NewChallengeSerializer, request.data)["version"])
        challenge = services.start_challenge(version=version, owner=signed_in(request))
        return Response(_challenge(request, challenge), status=201)


class OneChallenge(APIView):
    serializer_class = ChallengeSerializer
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="A challenge, without its cards")
    def get(self, request: Request, id: UUID) -> Response:
        return Response(_challenge(request, access.visible_challenge(request, id)))

    @extend_schema(summary="End a challenge of yours", description="You still see it, and who beat it.")
    def delete(self, request: Request, id: UUID) -> Response:
        services.end_challenge(challenge=access.own_challenge(request, id))
        return Response(status=204)


class Winners(GenericAPIView[Any]):
    serializer_class = WinnerSerializer

    @extend_schema(summary="Who has beaten a challenge of yours, best first", responses=WinnerSerializer(many=True))
    def get(self, request: Request, id: UUID) -> Response:
        challenge = access.own_challenge(request, id)
        answers: Any = winning_answers(challenge)  # A list is paged like a query.
        winners = named(self.paginate_queryset(answers) or [], owner=challenge.owner)
        return self.get_paginated_response([{**_odds(answer), "player_name": name} for answer, name, _look in winners])


class Answers(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="Answer a challenge", request=NewAnswerSerializer, responses={201: AnswerSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        challenge, given = access.visible_challenge(request, id), validated(NewAnswerSerializer, request.data)
        if "version" in given:
            version = own_version(request, given["version"])
            require_ok(version)
            program, bot = version.program, version.bot
        else:
            program, bot = program_from(given["program"]), None
        maker, who = maker_of(request, making=True), spender(request)
        answer = services.answer_challenge(challenge=challenge, maker=maker, program=program, bot=bot, who=who)
        return Response(_answer(request, answer), status=201)


class OneAnswer(APIView):
    serializer_class = AnswerSerializer
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="An answer of yours, or one that beat your challenge")
    def get(self, request: Request, id: UUID) -> Response:
        return Response(_answer(request, access.visible_answer(request, id)))

    @extend_schema(summary="Take this answer's sender off the list of those who beat your challenge")
    def delete(self, request: Request, id: UUID) -> Response:
        services.remove_winner(answer=access.winning_answer(request, id))
        return Response(status=204)


def _challenge(request: Request, challenge: Challenge) -> dict[str, Any]:
    return {
        "id": challenge.pk,
        "url": link_to_share(request, challenge.get_absolute_url()).url,
        "bot_name": challenge.name,
        "player_name": name_known_to(request.user, challenge.owner),
        "version": challenge.version_id if challenge.owner == request.user else None,
        "tries": challenge.tries,
        "winners": len(winning_answers(challenge)),
        "created_at": challenge.created_at,
        "ended_at": challenge.ended_at,
    }


def _odds(answer: Answer) -> dict[str, Any]:
    return dict(AnswerOddsSerializer(answer).data)


def _answer(request: Request, answer: Answer) -> dict[str, Any]:
    maker = maker_of(request)
    seats = [sides.attacker(answer, maker), sides.defender(answer.challenge, maker)]
    with charged(spender(request)):
        game = play([seat.program for seat in seats], seed=answer.seed)
    told = game.to_json(events=True, paths_for=[number for number, seat in enumerate(seats) if seat.shown])
    return {**_odds(answer), "challenge": answer.challenge_id, "game": {"names": [seat.name for seat in seats], **told}}


urlpatterns = [
    path("challenges/", Challenges.as_view(), name="challenges"),
    path("challenges/<uuid:id>/", OneChallenge.as_view(), name="challenge"),
    path("challenges/<uuid:id>/winners/", Winners.as_view(), name="challenge-winners"),
    path("challenges/<uuid:id>/answers/", Answers.as_view(), name="challenge-answers"),
    path("answers/<uuid:id>/", OneAnswer.as_view(), name="answer"),
]
