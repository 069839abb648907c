from typing import Any
from uuid import UUID

from django.core.files.base import ContentFile
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tablebots.accounts.visitors import signed_in
from tablebots.kit.api import validated
from tablebots.party import quotas
from tablebots.party.access import shared_group
from tablebots.party.api.answers import PartySeatSerializer
from tablebots.party.imports import read_archive
from tablebots.party.imports.archive import bad_file
from tablebots.party.imports.plan import Plan, plan_import
from tablebots.party.services.imports import DAY_FIRST, MONTH_FIRST, import_archive


class PartyFileSerializer(s.Serializer[Any]):
    file = s.FileField(required=False, allow_empty_file=True, help_text="`group.json`, `games.csv` or `rounds.csv`.")
    text = s.CharField(required=False, trim_whitespace=False, help_text="In place of `file`: a small one's text.")
    preview = s.BooleanField(default=False, help_text="Only say what it would add.")
    dates = s.ChoiceField([DAY_FIRST, MONTH_FIRST], required=False, help_text="For dates like 01/02/2024.")


class PartyImportSerializer(s.Serializer[Plan]):
    new_games = s.IntegerField()
    filled_games = s.IntegerField(help_text="Those that were here, and gain their rounds.")
    already_here = s.IntegerField()
    left_out = s.IntegerField()
    new_players = PartySeatSerializer(many=True)
    notes = s.ListField(child=s.CharField())


class Import(APIView):
    @extend_schema(
        summary="Import one of the site's exports",
        request=PartyFileSerializer,
        responses=PartyImportSerializer,
    )
    def post(self, request: Request, id: UUID) -> Response:
        group, user = shared_group(request, id), signed_in(request)
        fields = validated(PartyFileSerializer, request.data)
        quotas.IMPORTS.spend(user)
        if ("file" in fields) == ("text" in fields):
            raise bad_file(_("Send either a file or its text."))
        archive = read_archive(fields["file"] if "file" in fields else ContentFile(fields["text"].encode()))
        if fields["preview"]:
            plan = plan_import(group, archive)
        else:
            plan = import_archive(group=group, archive=archive, by=user, dates=fields.get("dates", ""))
        return Response(PartyImportSerializer(plan).data)
