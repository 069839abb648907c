"""The routes that need no account."""

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from robots.party import boards
from tablebots.kit.api import Pages, validated
from tablebots.kit.downloads import download
from tablebots.party.access import game_on_screen
from tablebots.party.api.answers import PartyBestTeamSerializer, PartyBoardSerializer, PartyScreenSerializer
from tablebots.party.api.requests import PartyVariantSerializer
from tablebots.party.records import best_teams
from tablebots.party.state import board_json, screen_json

PAPERS = ("a4", "letter")


class Public(APIView):
    permission_classes = [AllowAny]
    pagination_class = Pages  # The lists here always fit one page; this gives them its shape in the schema.


class BestTeams(Public):
    @extend_schema(
        summary="The 100 best scores of the teams that chose to be listed",
        parameters=[PartyVariantSerializer],
        responses=PartyBestTeamSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        rows = best_teams(**validated(PartyVariantSerializer, request.query_params))
        return Response({"results": [PartyBestTeamSerializer(row).data for row in rows], "next": None})


class Boards(Public):
    @extend_schema(summary="The fronts of the twelve boards", responses=PartyBoardSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response({"results": [board_json(board) for board in boards()], "next": None})


class BoardsPdf(Public):
    @extend_schema(
        summary="The twelve boards, to print",
        parameters=[OpenApiParameter("paper", str, "path", enum=PAPERS)],
        responses={(200, "application/pdf"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, paper: str) -> HttpResponse:
        from tablebots.party.art.pdf import boards_pdf  # ReportLab is slow to import, and rarely needed.

        if paper not in PAPERS:
            raise Http404
        filename = f"tablebots-party-boards-{paper}.pdf"
        return download(boards_pdf(paper), filename=filename, content_type="application/pdf", attachment=False)


class Screen(Public):
    @extend_schema(summary="What a second screen shows of a game without the box", responses=PartyScreenSerializer)
    def get(self, request: Request, code: str) -> Response:
        return Response(screen_json(game_on_screen(code)))
