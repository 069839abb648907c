from typing import Any
from uuid import UUID

from django.contrib.auth.signals import user_logged_in
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tablebots.accounts import services
from tablebots.accounts.forms import LONGEST_EMAIL
from tablebots.accounts.models import Token, User
from tablebots.accounts.tastes import change_tastes
from tablebots.accounts.tokens import issue_token
from tablebots.accounts.visitors import address, maker_of, signed_in, welcome
from tablebots.kit.api import validated


class PasswordSerializer(serializers.Serializer[Any]):
    password = serializers.CharField(max_length=services.LONGEST_PASSWORD, trim_whitespace=False)


class CredentialsSerializer(PasswordSerializer):
    username = serializers.CharField(max_length=services.LONGEST_USERNAME)


class RegistrationSerializer(CredentialsSerializer):
    email = serializers.EmailField(
        max_length=LONGEST_EMAIL, required=False, allow_blank=True, help_text="Kept only where the site sends mail."
    )


class TokenWishSerializer(CredentialsSerializer):
    name = serializers.CharField(required=False, allow_blank=True, help_text="What the token is for.")


class NewPasswordSerializer(PasswordSerializer):
    new_password = serializers.CharField(max_length=services.LONGEST_PASSWORD, trim_whitespace=False)


class NewEmailSerializer(PasswordSerializer):
    email = serializers.EmailField(max_length=LONGEST_EMAIL, allow_blank=True, help_text="Empty to remove it.")


class NewTokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()


class AccountSerializer(serializers.ModelSerializer[User]):
    id = serializers.UUIDField(source="public_id", read_only=True)
    name = serializers.CharField(read_only=True, help_text="What other players see.")
    email = serializers.CharField(read_only=True)

    class Meta:
        model = User
        fields = ["id", "username", "name", "email", "is_pupil", "date_joined"]
        read_only_fields = fields
        extra_kwargs: dict[str, dict[str, Any]] = {"username": {"help_text": "What you log in with."}}


class TastesSerializer(serializers.Serializer[Any]):
    look = serializers.CharField(required=False, allow_blank=True, help_text="Your own robot's, as a bot's is given.")
    muted = serializers.BooleanField(required=False)


class TokenSerializer(serializers.ModelSerializer[Token]):
    current = serializers.SerializerMethodField(help_text="Whether this request was made with it.")

    class Meta:
        model = Token
        fields = ["id", "name", "created_at", "used_at", "current"]
        read_only_fields = fields

    def get_current(self, token: Token) -> bool:
        return bool(token == self.context["request"].auth)


class Accounts(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(summary="Register", request=RegistrationSerializer, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        user = services.register(**validated(RegistrationSerializer, request.data), address=address(request))
        welcome(request, user)
        return Response({"token": issue_token(user=user)}, status=201)


class Tastes(APIView):
    permission_classes = [AllowAny]
    serializer_class = TastesSerializer

    @extend_schema(summary="Your robot's look, and whether pages make sounds")
    def get(self, request: Request) -> Response:
        return Response(TastesSerializer(maker_of(request)).data)

    @extend_schema(summary="Change them")
    def patch(self, request: Request) -> Response:
        given = validated(TastesSerializer, request.data, partial=True)
        maker = maker_of(request, making=True)
        change_tastes(maker=maker, **given)
        return Response(TastesSerializer(maker).data)


class Account(APIView):
    @extend_schema(summary="Your account", responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        return Response(AccountSerializer(signed_in(request)).data)


class Password(APIView):
    @extend_schema(
        summary="Change your password",
        description="Every session and token ends, so the answer holds a new token.",
        request=NewPasswordSerializer,
        responses=NewTokenSerializer,
    )
    def put(self, request: Request) -> Response:
        user = signed_in(request)
        services.change_password(user=user, **validated(NewPasswordSerializer, request.data))
        return Response({"token": issue_token(user=user)})


class Email(APIView):
    @extend_schema(summary="Set or remove your e-mail address", request=NewEmailSerializer, responses=AccountSerializer)
    def put(self, request: Request) -> Response:
        user = signed_in(request)
        services.change_email(user=user, **validated(NewEmailSerializer, request.data))
        return Response(AccountSerializer(user).data)


@extend_schema_view(get=extend_schema(summary="Your tokens, without their secrets"))
class Tokens(generics.ListAPIView[Token]):
    queryset = Token.objects.none()
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return signed_in(self.request).tokens.order_by("-created_at", "pk")

    # Logging in needs no token, and a revoked one that the client still sends must not stand in its way.
    def perform_authentication(self, request: Request) -> None:
        if request.method == "POST":
            request.authenticators = ()

    def check_permissions(self, request: Request) -> None:
        if request.method != "POST":
            super().check_permissions(request)

    @extend_schema(summary="Get a token", request=TokenWishSerializer, responses={201: NewTokenSerializer}, auth=[])
    def post(self, request: Request) -> Response:
        given = validated(TokenWishSerializer, request.data)
        user = services.check_login(request=request, username=given["username"], password=given["password"])
        user_logged_in.send(type(user), request=request, user=user)  # Clears the count of wrong guesses.
        return Response({"token": issue_token(user=user, name=given.get("name", ""))}, status=201)


class OneToken(APIView):
    @extend_schema(summary="Revoke a token", responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        get_object_or_404(signed_in(request).tokens, pk=id).delete()
        return Response(status=204)


urlpatterns = [
    path("accounts/", Accounts.as_view(), name="accounts"),
    path("account/tastes/", Tastes.as_view(), name="tastes"),
    path("account/", Account.as_view(), name="account"),
    path("account/password/", Password.as_view(), name="account-password"),
    path("account/email/", Email.as_view(), name="account-email"),
    path("tokens/", Tokens.as_view(), name="tokens"),
    path("tokens/<uuid:id>/", OneToken.as_view(), name="token"),
]
