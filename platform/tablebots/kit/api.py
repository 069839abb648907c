"""What all API routes share: pages of results, JSON bodies, and one shape of error."""

import json
from collections.abc import Iterator, Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import exceptions, negotiation, pagination, parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tablebots.kit import rows
from tablebots.kit.refusals import Refusal


class Pages(pagination.PageNumberPagination):
    page_size = 100

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        following = {"type": "string", "format": "uri", "nullable": True}
        return {"type": "object", "required": ["results", "next"], "properties": {"results": schema, "next": following}}


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        try:
            data = super().parse(stream, media_type, {**(parser_context or {}), "encoding": "utf-8-sig"})
            json.dumps(data, ensure_ascii=False).encode()  # An error that quoted a lone surrogate could not be sent.
        except UnicodeEncodeError:
            raise exceptions.ParseError(_("The JSON holds half of a character (a lone surrogate).")) from None
        except RecursionError:
            raise exceptions.ParseError(_("The JSON is nested too deeply.")) from None
        return data


class Negotiation(negotiation.DefaultContentNegotiation):
    """A client that asks a file's route for `image/jpeg` or `text/csv` gets the file, and errors are still JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        try:
            return super().select_renderer(request, renderers, format_suffix)
        except exceptions.NotAcceptable:
            return renderers[0], renderers[0].media_type


def validated(serializer: type[serializers.Serializer[Any]], data: Any, **options: Any) -> dict[str, Any]:
    """The request's fields, checked for type. The rules are the services' job."""
    checked = serializer(data=data, **options)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    """Every error is `{"detail", "code"}`, with `fields` where particular fields are at fault."""
    from rest_framework.views import exception_handler  # Importing views loads this module's classes.

    if isinstance(error, Refusal):
        fields = {"fields": {error.field: [error.message]}} if error.field else {}
        return Response({"detail": error.message, "code": error.code, **fields}, status=error.status)
    if rows.is_missing(error):
        error = exceptions.NotFound()  # Django's own message names the model.
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.ValidationError):
        faults: dict[str, list[str]] = {}
        for field, message in _faults(error.detail):
            faults.setdefault(field, []).append(message)
        detail = " ".join(f"{field}: {' '.join(messages)}" for field, messages in faults.items())
        response.data = {"detail": detail, "code": "invalid", "fields": faults}
    elif response is not None:
        detail = response.data["detail"]
        response.data = {"detail": detail, "code": str(getattr(detail, "code", "invalid")).replace("_", "-")}
    return response


def _faults(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, Mapping):
        for key, inner in detail.items():
            yield from _faults(inner, f"{path}.{key}" if path else str(key))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _faults(inner, path)
    else:
        yield path or "body", str(detail)


def describe_errors(result: dict[str, Any], **_context: Any) -> dict[str, Any]:
    """Add the error shape to every operation of the OpenAPI schema."""
    result["components"].setdefault("schemas", {})["Error"] = {
        "type": "object",
        "required": ["detail", "code"],
        "properties": {
            "detail": {"type": "string"},
            "code": {"type": "string"},
            "fields": {"type": "object", "additionalProperties": {"type": "array", "items": {"type": "string"}}},
        },
    }
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for path in result["paths"].values():
        for operation in path.values():
            operation["responses"].setdefault("4XX", {"description": "Refused, with the reason.", "content": content})
    return result
