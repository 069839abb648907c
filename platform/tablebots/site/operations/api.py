from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tablebots.accounts.visitors import spender
from tablebots.kit.api import validated
from tablebots.site.operations import reports
from tablebots.site.operations.models import LONGEST_NOTE, LONGEST_REPORTED_NAME


class NameReportSerializer(serializers.Serializer[Any]):
    entry = serializers.UUIDField(required=False)
    league = serializers.SlugField(required=False)
    player = serializers.UUIDField(required=False, help_text="The player's public id.")
    team = serializers.UUIDField(required=False)
    name = serializers.CharField(required=False, max_length=LONGEST_REPORTED_NAME, help_text="Any other name.")
    note = serializers.CharField(required=False, allow_blank=True, max_length=LONGEST_NOTE)


class Reports(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Report a name to the site's staff",
        description="Give one of `entry`, `league`, `player`, `team` and `name`. It needs no account.",
        request=NameReportSerializer,
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        given = validated(NameReportSerializer, request.data)
        about = reports.find_named(request, given)
        reports.file_report(
            about=about, reporter=spender(request), name=given.get("name", ""), note=given.get("note", "")
        )
        return Response(status=204)


urlpatterns = [path("reports/", Reports.as_view(), name="reports")]
