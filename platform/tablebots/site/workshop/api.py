from typing import Any
from uuid import UUID

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.access import coach_changes_offered, visible_league
from robots.engine import play
from tablebots.accounts.metering import charged
from tablebots.accounts.visitors import signed_in, spender
from tablebots.bots.access import own_version
from tablebots.bots.serializers import NewProgramSerializer
from tablebots.bots.services import program_from
from tablebots.kit.api import validated
from tablebots.kit.refusals import Refusal
from tablebots.site.workshop import advice, chances, coaching, serializers
from tablebots.site.workshop.lineups import Fighter, fighter
from tablebots.site.workshop.models import Consultation
from tablebots.site.workshop.views import editor
from tablebots.site.workshop.views.coach import own_consultation


class Odds(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The odds of 2 to 6 bots",
        description="Exact for a duel, unless it is huge. Sampled for a melee.",
        request=serializers.LineupSerializer,
        responses=serializers.ForecastSerializer,
    )
    def post(self, request: Request) -> Response:
        fighters = [_fighter(request, bot) for bot in validated(serializers.LineupSerializer, request.data)["bots"]]
        forecast = chances.forecast(programs=[one.program for one in fighters], who=spender(request))
        return Response({"names": [one.name for one in fighters], **forecast.to_json()})


class Games(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Play one game",
        description="Nothing is stored: the same bots and seed give the same game.",
        request=serializers.WantedGameSerializer,
        responses=serializers.ArenaGameSerializer,
    )
    def post(self, request: Request) -> Response:
        given, who = validated(serializers.WantedGameSerializer, request.data), spender(request)
        fighters = [_fighter(request, bot) for bot in given["bots"]]
        programs, seed = [one.program for one in fighters], given.get("seed", chances.fresh_seed())
        if "find" in given:
            game = chances.find_game(programs=programs, seat=given["seat"], result=given["find"], seed=seed, who=who)
        else:
            with charged(who):
                game = play(programs, seed=seed)
        if game is None:
            message = _("None of the %d games that we tried ended that way.") % chances.SEARCHED_GAMES
            raise Refusal(message, code="no-such-game", status=404)
        shown = [seat for seat, one in enumerate(fighters) if one.shown]
        return Response({"names": [one.name for one in fighters], **game.to_json(events=True, paths_for=shown)})


class Practice(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="A program's trial, and its odds against each built-in bot",
        request=NewProgramSerializer,
        responses=serializers.PracticeSerializer,
    )
    def post(self, request: Request) -> Response:
        program = program_from(validated(NewProgramSerializer, request.data)["program"])
        return Response(chances.practice(program=program, who=spender(request)))


class Programs(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Check a program, and get it in both forms",
        request=NewProgramSerializer,
        responses=serializers.BothFormsSerializer,
    )
    def post(self, request: Request) -> Response:
        program = program_from(validated(NewProgramSerializer, request.data)["program"])
        return Response({"program": program.to_json(), "text": program.to_text()})


class AskCoach(APIView):
    @extend_schema(
        summary="Ask the coach about a version of your own",
        description="202 while a worker is at it: poll the consultation. 200 if the advice is known already.",
        request=serializers.CoachQuestionSerializer,
        responses={200: serializers.ConsultationSerializer, 202: serializers.ConsultationSerializer},
    )
    def post(self, request: Request, id: UUID) -> Response:
        version, given = own_version(request, id), validated(serializers.CoachQuestionSerializer, request.data)
        league, player = visible_league(request, given["league"]) if given.get("league") else None, signed_in(request)
        consultation = coaching.ask_coach(player=player, version=version, league=league, guards=given["guards"])
        waiting = consultation.status == Consultation.Status.WAITING
        return Response(_described(request, consultation), status=202 if waiting else 200)


class OneConsultation(APIView):
    @extend_schema(summary="The coach's progress or advice", responses=serializers.ConsultationSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        return Response(_described(request, own_consultation(request, id)))


def _fighter(request: Request, given: dict[str, Any]) -> Fighter:
    [(kind, value)] = given.items()
    if kind == "program":
        return Fighter("", _("Your program"), program_from(value, field="bots"), shown=True)
    return fighter(request, {"house": "", "version": "v.", "entry": "e.", "challenge": "c."}[kind] + str(value))


def _described(request: Request, consultation: Consultation) -> dict[str, Any]:
    return {
        "id": consultation.pk,
        "version": consultation.version_id,
        "league": consultation.league.slug if consultation.league else None,
        "guards": consultation.guards,
        "status": consultation.status,
        "progress": consultation.progress,
        "fault": consultation.worded_fault,
        "advice": advice.in_full(consultation, signed_in(request)),
        "changes_withheld": not coach_changes_offered(consultation.version),
    }


urlpatterns = [
    path("odds/", Odds.as_view(), name="odds"),
    path("games/", Games.as_view(), name="arena-games"),
    path("practice/", Practice.as_view(), name="practice"),
    # The editor's own, and so in no schema. They are here because they may be repeated, and need no receipt.
    path("editor/read/", editor.Read.as_view(), name="editor-read"),
    path("editor/run/", editor.Run.as_view(), name="editor-run"),
    path("programs/", Programs.as_view(), name="programs"),
    path("versions/<uuid:id>/coach/", AskCoach.as_view(), name="version-coach"),
    path("consultations/<uuid:id>/", OneConsultation.as_view(), name="consultation"),
]
