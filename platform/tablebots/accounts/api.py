from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tablebots.accounts import services
from tablebots.accounts.visitors import address
from tablebots.kit.api import validated


class CredentialsSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(max_length=200, trim_whitespace=False)


class NewTokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()


class Accounts(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(summary="Register", request=CredentialsSerializer, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        user = services.register(**validated(CredentialsSerializer, request.data), address=address(request))
        return Response({"token": services.issue_token(user=user)}, status=201)


class Tokens(APIView):
    authentication_classes = []
    permission_classes = []

    @extend_schema(summary="Get a token", request=CredentialsSerializer, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        user = services.check_login(request=request, **validated(CredentialsSerializer, request.data))
        user_logged_in.send(type(user), request=request, user=user)  # Clears the count of wrong guesses.
        return Response({"token": services.issue_token(user=user)}, status=201)


urlpatterns = [
    path("accounts/", Accounts.as_view(), name="accounts"),
    path("tokens/", Tokens.as_view(), name="tokens"),
]
