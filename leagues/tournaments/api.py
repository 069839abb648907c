from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.access import organised_league, visible_league
from leagues.tournaments import access, services
from leagues.tournaments.models import Entrant, Match, Schedule, Tournament
from leagues.tournaments.news import note_visit, read_news
from leagues.tournaments.scoresheet import Scoresheet
from leagues.tournaments.serializers import (
    NewsSerializer,
    RevealSerializer,
    RevealStepSerializer,
    ScheduleSerializer,
    TournamentEntrantSerializer,
    TournamentGameSerializer,
    TournamentMatchSerializer,
    TournamentRowSerializer,
    TournamentSerializer,
    TournamentSummarySerializer,
)
from leagues.tournaments.slides import shown_slide
from tablebots.accounts.visitors import signed_in
from tablebots.kit.api import validated


def _answer(request: Request, tournament: Tournament, status: int = 200) -> Response:
    return Response(TournamentSerializer(tournament, context={"viewer": request.user}).data, status=status)


class Readable(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]


class Tournaments(Readable, ListAPIView[Tournament]):
    """A league's tournaments, latest first."""

    serializer_class = TournamentSummarySerializer
    queryset = Tournament.objects.none()

    def get_queryset(self) -> QuerySet[Tournament]:
        return visible_league(self.request, self.kwargs["slug"]).tournaments.order_by("-starts_at", "pk")

    @extend_schema(
        summary="Set up a tournament",
        description="For organisers. A time without an offset is in the league's time zone.",
        responses={201: TournamentSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        league = organised_league(request, slug)
        with timezone.override(league.zone):
            fields = validated(TournamentSummarySerializer, request.data)
        return _answer(request, services.create_tournament(league=league, organiser=signed_in(request), **fields), 201)


class OneTournament(Readable):
    serializer_class = TournamentSerializer

    @extend_schema(summary="A tournament, with its placings")
    def get(self, request: Request, id: UUID) -> Response:
        return _answer(request, access.visible_tournament(request, id))

    @extend_schema(summary="Delete a tournament, with its results and trophies")
    def delete(self, request: Request, id: UUID) -> Response:
        services.delete_tournament(tournament=access.organised_tournament(request, id))
        return Response(status=204)


class Start(APIView):
    @extend_schema(summary="Start a scheduled tournament now", request=None, responses=TournamentSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        return _answer(request, services.start_now(tournament=access.organised_tournament(request, id)))


class Cancel(APIView):
    @extend_schema(summary="Cancel a tournament: nobody is placed", request=None, responses=TournamentSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        return _answer(request, services.cancel_tournament(tournament=access.organised_tournament(request, id)))


class Reveal(Readable):
    @extend_schema(
        summary="The step that the organiser's reveal has on the screen",
        description="It holds nothing from a later step, and in a class it names nobody last.",
        responses=RevealSerializer,
    )
    def get(self, request: Request, id: UUID) -> Response:
        tournament = access.visible_tournament(request, id)
        return Response(
            RevealSerializer({"secret": tournament.secret, "shown": shown_slide(tournament, request.user)}).data
        )

    @extend_schema(
        summary="Show the league one step of the reveal",
        description="For organisers. The podium, which is the last step, ends the secret.",
        request=RevealStepSerializer,
        responses=RevealSerializer,
    )
    def put(self, request: Request, id: UUID) -> Response:
        tournament = access.organised_tournament(request, id)
        slide = services.show_step(tournament=tournament, **validated(RevealStepSerializer, request.data))
        return Response(RevealSerializer({"secret": slide.tournament.secret, "shown": slide}).data)

    @extend_schema(summary="Show a secret tournament to its league", request=None, responses=TournamentSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        return _answer(request, services.reveal_results(tournament=access.organised_tournament(request, id)))


class Entrants(Readable, ListAPIView[Entrant]):
    """The field, by seeding."""

    serializer_class = TournamentEntrantSerializer
    queryset = Entrant.objects.none()

    def get_queryset(self) -> QuerySet[Entrant]:
        return access.tournament_with_results(self.request, self.kwargs["id"]).entrants.with_names().order_by("seeding")


class Matches(Readable, ListAPIView[Match]):
    """The matches that have been drawn, by round and slot."""

    serializer_class = TournamentMatchSerializer
    queryset = Match.objects.none()

    def get_queryset(self) -> QuerySet[Match]:
        return access.tournament_with_results(self.request, self.kwargs["id"]).matches.order_by("round", "slot")


class Table(Readable, ListAPIView[Any]):
    """The table so far, with the inputs of each tie-break. It is empty for a knockout or a melee."""

    serializer_class = TournamentRowSerializer
    queryset = Entrant.objects.none()

    def get_queryset(self) -> Any:
        return Scoresheet(access.tournament_with_results(self.request, self.kwargs["id"])).table


class OneGame(Readable):
    @extend_schema(
        summary="One game of a match, turn by turn",
        description="Games count from 1. Only a bot whose cards you may see has a `path`.",
        responses=TournamentGameSerializer,
    )
    def get(self, request: Request, id: UUID, round: int, slot: int, game: int) -> Response:
        replay = access.replay_of(access.played_match(request, id, round, slot), game, request.user)
        shown = [number for number, seat in enumerate(replay.seats) if seat.shown]
        names = [seat.name for seat in replay.seats]
        return Response({"names": names, **replay.game.to_json(events=True, paths_for=shown)})


class Schedules(Readable, ListAPIView[Schedule]):
    """A league's daily and weekly tournaments."""

    serializer_class = ScheduleSerializer
    queryset = Schedule.objects.none()

    def get_queryset(self) -> QuerySet[Schedule]:
        return visible_league(self.request, self.kwargs["slug"]).schedules.order_by("created_at", "pk")

    @extend_schema(summary="Set up a daily or weekly tournament", responses={201: ScheduleSerializer})
    def post(self, request: Request, slug: str) -> Response:
        league = organised_league(request, slug)
        schedule = services.create_schedule(league=league, **validated(ScheduleSerializer, request.data))
        return Response(ScheduleSerializer(schedule).data, status=201)


class OneSchedule(Readable):
    serializer_class = ScheduleSerializer

    def get(self, request: Request, id: UUID) -> Response:
        return Response(ScheduleSerializer(access.visible_schedule(request, id)).data)

    @extend_schema(summary="Change, pause or resume a schedule")
    def patch(self, request: Request, id: UUID) -> Response:
        schedule = access.organised_schedule(request, id)
        changes = validated(ScheduleSerializer, request.data, partial=True)
        return Response(ScheduleSerializer(services.change_schedule(schedule=schedule, **changes)).data)

    @extend_schema(summary="Delete a schedule; its past tournaments stay")
    def delete(self, request: Request, id: UUID) -> Response:
        services.delete_schedule(schedule=access.organised_schedule(request, id))
        return Response(status=204)


class RunSchedule(APIView):
    @extend_schema(summary="Hold an extra one of these now", request=None, responses={201: TournamentSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        schedule = access.organised_schedule(request, id)
        tournament = services.create_tournament(league=schedule.league, organiser=signed_in(request), **schedule.plan)
        return _answer(request, tournament, 201)


class MyNews(APIView):
    @extend_schema(summary="What happened to your bots since your last visit", responses=NewsSerializer)
    def get(self, request: Request) -> Response:
        news = read_news(player=signed_in(request))
        note_visit(player=signed_in(request))
        return Response(NewsSerializer(news).data)


urlpatterns = [
    path("leagues/<slug:slug>/tournaments/", Tournaments.as_view()),
    path("leagues/<slug:slug>/schedules/", Schedules.as_view()),
    path("tournaments/<uuid:id>/", OneTournament.as_view()),
    path("tournaments/<uuid:id>/start/", Start.as_view()),
    path("tournaments/<uuid:id>/cancel/", Cancel.as_view()),
    path("tournaments/<uuid:id>/reveal/", Reveal.as_view()),
    path("tournaments/<uuid:id>/entrants/", Entrants.as_view()),
    path("tournaments/<uuid:id>/matches/", Matches.as_view()),
    path("tournaments/<uuid:id>/table/", Table.as_view()),
    path("tournaments/<uuid:id>/matches/<int:round>/<int:slot>/games/<int:game>/", OneGame.as_view()),
    path("schedules/<uuid:id>/", OneSchedule.as_view()),
    path("schedules/<uuid:id>/run/", RunSchedule.as_view()),
    path("news/", MyNews.as_view()),
]
