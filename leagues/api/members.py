from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues import services
from leagues.access import (
    acts_as_staff,
    member_of,
    name_known_to,
    organised_league,
    require_organiser,
    visible_league,
    visible_player,
)
from leagues.models import Membership, Trophy
from tablebots.accounts.models import User
from tablebots.accounts.visitors import address, signed_in
from tablebots.kit.api import validated


class MemberSerializer(serializers.ModelSerializer[Membership]):
    slug = serializers.SlugField(source="league.slug", read_only=True)
    player = serializers.UUIDField(source="user.public_id", read_only=True)
    name = serializers.CharField(allow_blank=True, help_text="Empty gives the player back their own name.")

    class Meta:
        model = Membership
        fields = ["id", "slug", "player", "name", "role", "joined_at"]
        read_only_fields = ["id", "joined_at"]


class JoinLeagueSerializer(serializers.Serializer[Any]):
    join_code = serializers.CharField(max_length=200)


class MemberRemovalSerializer(serializers.Serializer[Any]):
    block = serializers.BooleanField(default=False, help_text="Keep the player from joining again.")


class ProfileSerializer(serializers.Serializer[User]):
    id = serializers.UUIDField(source="public_id")
    name = serializers.CharField()


class TrophySerializer(serializers.ModelSerializer[Trophy]):
    league = serializers.SlugField(source="league.slug")
    title = serializers.CharField(
        source="worded_title", max_length=200, help_text="The name of the season or tournament."
    )

    class Meta:
        model = Trophy
        fields = ["league", "title", "place", "weight", "bot_name", "link", "awarded_at"]


class Join(APIView):
    @extend_schema(summary="Join a league by its code", request=JoinLeagueSerializer, responses={201: MemberSerializer})
    def post(self, request: Request) -> Response:
        player, code = signed_in(request), validated(JoinLeagueSerializer, request.data)["join_code"]
        league = services.league_with_code(code=code, player=player, address=address(request))
        return Response(MemberSerializer(services.join(league=league, player=player)).data, status=201)


class Members(ListAPIView[Membership]):
    """A league's players and organisers."""

    serializer_class = MemberSerializer
    permission_classes = [IsAuthenticatedOrReadOnly]
    queryset = Membership.objects.none()

    def get_queryset(self) -> QuerySet[Membership]:
        return visible_league(self.request, self.kwargs["slug"]).memberships.listed()

    @extend_schema(summary="Join a public league", request=None, responses={201: MemberSerializer})
    def post(self, request: Request, slug: str) -> Response:
        membership = services.join(league=visible_league(request, slug), player=signed_in(request))
        return Response(MemberSerializer(membership).data, status=201)


class OneMember(APIView):
    serializer_class = MemberSerializer

    @extend_schema(summary="Rename a member, or change their role")
    def patch(self, request: Request, slug: str, id: UUID) -> Response:
        membership = member_of(organised_league(request, slug), id)
        changes = validated(MemberSerializer, request.data, partial=True)
        with transaction.atomic():
            if "name" in changes:
                as_staff = acts_as_staff(membership.league, request.user)
                services.rename_member(membership=membership, name=changes["name"], as_staff=as_staff)
            if "role" in changes:
                services.set_role(membership=membership, role=changes["role"])
        return Response(MemberSerializer(membership).data)

    @extend_schema(summary="Leave a league, or remove a member", parameters=[MemberRemovalSerializer])
    def delete(self, request: Request, slug: str, id: UUID) -> Response:
        membership = member_of(visible_league(request, slug), id)
        if membership.user == request.user:
            services.leave(membership=membership)
        else:
            require_organiser(membership.league, request.user)
            services.remove_member(membership=membership, **validated(MemberRemovalSerializer, request.query_params))
        return Response(status=204)


class Blocked(ListAPIView[User]):
    """Players who may not join again. For organisers."""

    serializer_class = ProfileSerializer
    queryset = User.objects.none()

    def get_queryset(self) -> QuerySet[User]:
        return organised_league(self.request, self.kwargs["slug"]).blocked.order_by("pk")


class Unblock(APIView):
    @extend_schema(summary="Let a blocked player join again", responses={204: None})
    def delete(self, request: Request, slug: str, id: UUID) -> Response:
        league = organised_league(request, slug)
        services.unblock(league=league, player=get_object_or_404(league.blocked, public_id=id))
        return Response(status=204)


class Profile(APIView):
    serializer_class = ProfileSerializer
    permission_classes = [AllowAny]

    @extend_schema(summary="A player in a league that you can see")
    def get(self, request: Request, id: UUID) -> Response:
        player = visible_player(request, id)
        return Response({**ProfileSerializer(player).data, "name": name_known_to(request.user, player)})


class Trophies(ListAPIView[Trophy]):
    """A player's trophies in the leagues that you can see, newest first."""

    serializer_class = TrophySerializer
    permission_classes = [AllowAny]
    queryset = Trophy.objects.none()

    def get_queryset(self) -> QuerySet[Trophy]:
        return visible_player(self.request, self.kwargs["id"]).trophies.visible_to(self.request.user).newest_first()
