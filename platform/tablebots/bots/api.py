from uuid import UUID

from django.db.models import QuerySet
from django.http import FileResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tablebots.accounts.visitors import signed_in
from tablebots.bots import photos, printing, services
from tablebots.bots.access import own_bot, own_version, visible_version
from tablebots.bots.models import Bot, BotVersion
from tablebots.bots.serializers import (
    BotSerializer,
    LookSerializer,
    NewPhotoSerializer,
    NewProgramSerializer,
    PublishSerializer,
    VersionSerializer,
)
from tablebots.kit.api import validated


class Bots(ListAPIView[Bot]):
    """Your bots."""

    serializer_class = BotSerializer

    def get_queryset(self) -> QuerySet[Bot]:
        return Bot.objects.visible_to(self.request.user).order_by("created_at", "pk")

    @extend_schema(summary="Make a bot", responses={201: BotSerializer})
    def post(self, request: Request) -> Response:
        bot = services.create_bot(owner=signed_in(request), **validated(BotSerializer, request.data))
        return Response(BotSerializer(bot).data, status=201)


class OneBot(APIView):
    serializer_class = BotSerializer

    def get(self, request: Request, id: UUID) -> Response:
        return Response(BotSerializer(own_bot(request, id)).data)

    @extend_schema(summary="Rename a bot")
    def patch(self, request: Request, id: UUID) -> Response:
        bot = services.rename_bot(bot=own_bot(request, id), **validated(BotSerializer, request.data))
        return Response(BotSerializer(bot).data)

    @extend_schema(summary="Delete a bot, with its versions, photos and entries")
    def delete(self, request: Request, id: UUID) -> Response:
        services.delete_bot(bot=own_bot(request, id))
        return Response(status=204)


class Look(APIView):
    @extend_schema(summary="Pick a bot's look", request=LookSerializer, responses=BotSerializer)
    def put(self, request: Request, id: UUID) -> Response:
        bot = services.change_look(bot=own_bot(request, id), **validated(LookSerializer, request.data))
        return Response(BotSerializer(bot).data)


class Versions(ListAPIView[BotVersion]):
    """A bot's versions, newest first."""

    serializer_class = VersionSerializer
    queryset = BotVersion.objects.none()

    def get_queryset(self) -> QuerySet[BotVersion]:
        return own_bot(self.request, self.kwargs["id"]).versions.order_by("-number")

    @extend_schema(
        summary="Add a version, from a photo or a program",
        description="A photo's version is `reading` at first: poll it until a worker is done.",
        request={"application/json": NewProgramSerializer, "multipart/form-data": NewPhotoSerializer},
        responses={201: VersionSerializer},
    )
    def post(self, request: Request, id: UUID) -> Response:
        bot = own_bot(request, id)
        if request.content_type.startswith("multipart/") and "program" not in request.data:
            version = services.add_photo(bot=bot, via=BotVersion.Via.API, **validated(NewPhotoSerializer, request.data))
        else:
            program = services.program_from(validated(NewProgramSerializer, request.data)["program"])
            version = services.add_program(bot=bot, program=program, via=BotVersion.Via.API)
        return Response(VersionSerializer(version).data, status=201)


class OneVersion(APIView):
    serializer_class = VersionSerializer
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="A version of your own, or a published one")
    def get(self, request: Request, id: UUID) -> Response:
        return Response(VersionSerializer(visible_version(request, id)).data)

    @extend_schema(summary="Publish a version's program, or take it back", request=PublishSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        version = own_version(request, id)
        services.set_published(version=version, **validated(PublishSerializer, request.data))
        return Response(VersionSerializer(version).data)


class Confirm(APIView):
    @extend_schema(summary="Confirm an unsure reading", request=None, responses=VersionSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        return Response(VersionSerializer(services.confirm_version(version=own_version(request, id))).data)


class Dismiss(APIView):
    @extend_schema(summary="Put an unsure or rejected version aside", request=None, responses=VersionSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        return Response(VersionSerializer(services.dismiss_version(version=own_version(request, id))).data)


class Copy(APIView):
    @extend_schema(summary="Copy a program into a new bot", request=None, responses={201: VersionSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        version = visible_version(request, id)
        copy = services.copy_version(version=version, player=signed_in(request), via=BotVersion.Via.API)
        return Response(VersionSerializer(copy).data, status=201)


class Photo(APIView):
    @extend_schema(summary="The photo, without its metadata", responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, id: UUID) -> FileResponse:
        return photos.photo_response(own_version(request, id), marked=False)

    @extend_schema(summary="Delete the photo, and keep the program", responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        services.delete_photo(version=own_version(request, id))
        return Response(status=204)


urlpatterns = [
    path("bots/", Bots.as_view(), name="bots"),
    path("bots/<uuid:id>/", OneBot.as_view(), name="bot"),
    path("bots/<uuid:id>/look/", Look.as_view(), name="bot-look"),
    path("bots/<uuid:id>/versions/", Versions.as_view(), name="versions"),
    path("versions/<uuid:id>/", OneVersion.as_view(), name="version"),
    path("versions/<uuid:id>/confirm/", Confirm.as_view(), name="version-confirm"),
    path("versions/<uuid:id>/dismiss/", Dismiss.as_view(), name="version-dismiss"),
    path("versions/<uuid:id>/copy/", Copy.as_view(), name="version-copy"),
    path("versions/<uuid:id>/photo/", Photo.as_view(), name="version-photo"),
    path("deck/starter.pdf", printing.StarterDeck.as_view(), name="starter-deck"),
]
