from typing import Any
from uuid import UUID

from django.contrib.auth.models import update_last_login
from django.db.models import QuerySet
from django.http import FileResponse
from django.urls import include, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.access import organised_league
from leagues.classes import serializers, services
from leagues.classes.access import taught_pupil, taught_version, versions_of
from leagues.classes.board import progress_of
from leagues.classes.files import MOST_BYTES, read_file
from leagues.classes.models import Slip, digest
from leagues.models import Membership
from tablebots.accounts.models import User
from tablebots.accounts.visitors import address, signed_in
from tablebots.bots.models import BotVersion
from tablebots.bots.photos import photo_response
from tablebots.kit.api import validated


class Pupils(ListAPIView[Membership]):
    """The status board: how far each class account has got. For organisers."""

    serializer_class: Any = serializers.PupilProgressSerializer
    queryset = Membership.objects.none()

    def get_queryset(self) -> Any:
        return progress_of(organised_league(self.request, self.kwargs["slug"]))

    @extend_schema(
        summary="Make class accounts",
        description="One for each nickname: all of them, or none.",
        request=serializers.NewPupilsSerializer,
        responses={201: serializers.NewSlipsSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        league = organised_league(request, slug)
        given = validated(serializers.NewPupilsSerializer, request.data)
        slips = services.add_pupils(league=league, organiser=signed_in(request), **given)
        made = serializers.NewSlipsSerializer({"slips": slips}, context={"request": request})
        return Response(made.data, status=201)

    @extend_schema(summary="Delete the class", description="Every class account goes, with its bots and photos.")
    def delete(self, request: Request, slug: str) -> Response:
        services.delete_class(league=organised_league(request, slug))
        return Response(status=204)


class Preview(APIView):
    @extend_schema(
        summary="Find the nicknames in a pasted list or a file, and make nothing",
        request=serializers.ClassListSerializer,
        responses=serializers.RosterSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        league, given = organised_league(request, slug), validated(serializers.ClassListSerializer, request.data)
        decoded = read_file(given["file"].read(MOST_BYTES), encoding=given["encoding"]) if "file" in given else None
        text = decoded.text if decoded else given["text"]
        roster = services.preview_register(league=league, text=text, take=given["take"], part=given["part"])
        return Response(serializers.RosterSerializer(roster, context={"decoded": decoded}).data)


class Slips(ListAPIView[Slip]):
    """Every pupil's login slip. For organisers."""

    serializer_class = serializers.SlipSerializer
    queryset = Slip.objects.none()

    def get_queryset(self) -> Any:
        return services.current_slips(league=organised_league(self.request, self.kwargs["slug"]))


class Reissue(APIView):
    @extend_schema(
        summary="Reissue a slip, and end the old one's sessions and tokens",
        request=None,
        responses={201: serializers.SlipSerializer},
    )
    def post(self, request: Request, slug: str, id: UUID) -> Response:
        slip = services.reissue_slip(pupil=taught_pupil(request, slug, id))
        return Response(serializers.SlipSerializer(slip, context={"request": request}).data, 201)


class SignOut(APIView):
    @extend_schema(summary="Sign every pupil out, and revoke their tokens", request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        services.sign_everyone_out(league=organised_league(request, slug))
        return Response(status=204)


class PupilVersions(ListAPIView[BotVersion]):
    """A pupil's versions with their problems, newest first. For organisers."""

    serializer_class = serializers.PupilsVersionSerializer
    queryset = BotVersion.objects.none()

    def get_queryset(self) -> QuerySet[BotVersion]:
        return versions_of(taught_pupil(self.request, **self.kwargs))


class PupilPhoto(APIView):
    @extend_schema(summary="A pupil's photo, for organisers", responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str, id: UUID, version: UUID, marked: bool = False) -> FileResponse:
        return photo_response(taught_version(request, slug, id, version), marked=marked)


class SlipToken(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Get a pupil's token with their slip",
        request=serializers.SlipCodeSerializer,
        responses={201: serializers.SlipTokenSerializer},
    )
    def post(self, request: Request) -> Response:
        given = validated(serializers.SlipCodeSerializer, request.data)
        # Programs have no cookie. Those at one address that name no device count as one tablet.
        tablet = digest(f"{address(request)} {given['device']}")
        slip = services.slip_with(secret=given["code"], tablet=tablet, address=address(request))
        pupil, token = slip.membership, services.token_for(slip=slip)
        update_last_login(User, pupil.user)
        return Response({"token": token, "name": pupil.name, "slug": pupil.league.slug}, status=201)


of_a_class = [
    path("pupils/", Pupils.as_view(), name="pupils"),
    path("pupils/preview/", Preview.as_view(), name="pupils-preview"),
    path("pupils/sign-out/", SignOut.as_view(), name="pupils-sign-out"),
    path("pupils/<uuid:id>/slip/", Reissue.as_view(), name="pupil-slip"),
    path("pupils/<uuid:id>/versions/", PupilVersions.as_view(), name="pupil-versions"),
    path("pupils/<uuid:id>/versions/<uuid:version>/photo/", PupilPhoto.as_view(), name="pupil-photo"),
    path("pupils/<uuid:id>/versions/<uuid:version>/marked-photo/", PupilPhoto.as_view(), {"marked": True}),
    path("slips/", Slips.as_view(), name="slips"),
]
urlpatterns = [
    path("tokens/slip/", SlipToken.as_view(), name="slip-token"),
    path("leagues/<slug:slug>/", include(of_a_class)),
]
