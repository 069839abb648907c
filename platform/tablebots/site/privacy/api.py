from django.http import FileResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tablebots.accounts.api import PasswordSerializer
from tablebots.accounts.visitors import signed_in
from tablebots.kit.api import validated
from tablebots.site.privacy.deletion import delete_account
from tablebots.site.privacy.export import export_response


class Export(APIView):
    @extend_schema(summary="Download all your data", responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        return export_response(signed_in(request))


class Deletion(APIView):
    @extend_schema(
        summary="Delete your account",
        description="With its bots and photos, and the classes that nobody else organises. It can't be undone.",
        request=PasswordSerializer,
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        delete_account(user=signed_in(request), **validated(PasswordSerializer, request.data))
        return Response(status=204)


urlpatterns = [
    path("account/export/", Export.as_view(), name="account-export"),
    path("account/delete/", Deletion.as_view(), name="account-delete"),
]
