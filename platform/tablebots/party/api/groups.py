from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tablebots.accounts.visitors import address, signed_in
from tablebots.kit.api import validated
from tablebots.kit.downloads import in_english
from tablebots.party import exports
from tablebots.party.access import shared_group, shared_player, shared_team
from tablebots.party.api import requests
from tablebots.party.api.answers import (
    PartyGroupSerializer,
    PartyPlayerSerializer,
    PartyRecordsSerializer,
    PartyTeamSerializer,
)
from tablebots.party.models import Group, Player, Team
from tablebots.party.records import records_of
from tablebots.party.services import groups, merging, players


def _answer(request: Request, group: Group, status: int = 200) -> Response:
    return Response(PartyGroupSerializer(group, context={"request": request}).data, status=status)


class Groups(ListAPIView[Group]):
    """The groups that you keep or share."""

    serializer_class = PartyGroupSerializer

    def get_queryset(self) -> QuerySet[Group]:
        return Group.objects.visible_to(self.request.user).prefetch_related("memberships__user")

    @extend_schema(summary="Make a group", request=requests.PartyNameSerializer, responses={201: serializer_class})
    def post(self, request: Request) -> Response:
        fields = validated(requests.PartyNameSerializer, request.data)
        return _answer(request, groups.create_group(keeper=signed_in(request), **fields), 201)


class OneGroup(APIView):
    serializer_class = PartyGroupSerializer

    def get(self, request: Request, id: UUID) -> Response:
        return _answer(request, shared_group(request, id))

    @extend_schema(summary="Rename a group", request=requests.PartyNameSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        group = shared_group(request, id)
        fields = validated(requests.PartyNameSerializer, request.data)
        return _answer(request, groups.rename_group(group=group, **fields))

    @extend_schema(summary="Delete a group that you keep, with its games")
    def delete(self, request: Request, id: UUID) -> Response:
        groups.delete_group(group=shared_group(request, id), by=signed_in(request))
        return Response(status=204)


class Invitation(APIView):
    @extend_schema(summary="Replace the invitation code", request=None, responses=PartyGroupSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        return _answer(request, groups.renew_invite(group=shared_group(request, id), by=signed_in(request)))


class Memberships(APIView):
    @extend_schema(summary="Join a group", request=requests.PartyJoinSerializer, responses={201: PartyGroupSerializer})
    def post(self, request: Request) -> Response:
        code = validated(requests.PartyJoinSerializer, request.data)["invite_code"]
        return _answer(request, groups.join_group(code=code, user=signed_in(request), address=address(request)), 201)


class OneMember(APIView):
    @extend_schema(summary="Leave a group, or as its keeper remove an account", responses={204: None})
    def delete(self, request: Request, id: UUID, member: UUID) -> Response:
        groups.remove_member(group=shared_group(request, id), member=member, by=signed_in(request))
        return Response(status=204)


class Players(ListAPIView[Player]):
    """A group's players."""

    serializer_class = PartyPlayerSerializer
    queryset = Player.objects.none()

    def get_queryset(self) -> QuerySet[Player]:
        return shared_group(self.request, self.kwargs["id"]).players.all()

    @extend_schema(summary="Add a player", request=requests.PartyNewPlayerSerializer, responses={201: serializer_class})
    def post(self, request: Request, id: UUID) -> Response:
        group = shared_group(request, id)
        player = players.add_player(group=group, **validated(requests.PartyNewPlayerSerializer, request.data))
        return Response(PartyPlayerSerializer(player).data, status=201)


class OnePlayer(APIView):
    serializer_class = PartyPlayerSerializer

    @extend_schema(summary="Change a player's name or look", request=requests.PartyPlayerChangeSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        player = shared_player(request, id)
        fields = validated(requests.PartyPlayerChangeSerializer, request.data, partial=True)
        return Response(PartyPlayerSerializer(players.change_player(player=player, **fields)).data)

    @extend_schema(summary="Remove a player, or retire one who has played")
    def delete(self, request: Request, id: UUID) -> Response:
        players.remove_player(player=shared_player(request, id))
        return Response(status=204)


class Merge(APIView):
    @extend_schema(
        summary="Make one player of two", request=requests.PartyMergeSerializer, responses=PartyPlayerSerializer
    )
    def post(self, request: Request, id: UUID) -> Response:
        player = shared_player(request, id)
        into = shared_player(request, validated(requests.PartyMergeSerializer, request.data)["into"])
        return Response(PartyPlayerSerializer(merging.merge_players(player=player, into=into)).data)


class Teams(ListAPIView[Team]):
    """The sets of players who have played a team game together."""

    serializer_class = PartyTeamSerializer
    queryset = Team.objects.none()

    def get_queryset(self) -> QuerySet[Team]:
        return shared_group(self.request, self.kwargs["id"]).teams.prefetch_related("players").order_by("key")


class OneTeam(APIView):
    serializer_class = PartyTeamSerializer

    @extend_schema(summary="Name a team, or list it on the site's table", request=requests.PartyTeamChangeSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        team = shared_team(request, id)
        fields = validated(requests.PartyTeamChangeSerializer, request.data, partial=True)
        return Response(PartyTeamSerializer(players.change_team(team=team, by=signed_in(request), **fields)).data)


class GroupRecords(APIView):
    @extend_schema(summary="A group's records", responses=PartyRecordsSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        return Response(PartyRecordsSerializer(records_of(shared_group(request, id))).data)


class Export(APIView):
    @extend_schema(
        summary="Export a group's games and rounds",
        parameters=[OpenApiParameter("file", str, "path", enum=exports.FILES)],
        responses={(200, "text/csv"): OpenApiTypes.STR, (200, "application/json"): OpenApiTypes.OBJECT},
    )
    def get(self, request: Request, id: UUID, file: str) -> HttpResponse:
        with in_english():
            return exports.export_response(shared_group(request, id), file)
