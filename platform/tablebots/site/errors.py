"""Error responses: a page for people, and JSON under the API."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _


def explain(request: HttpRequest, message: str, *, code: str, status: int) -> HttpResponse:
    if request.path.startswith("/api/v1/"):
        return JsonResponse({"detail": message, "code": code}, status=status)
    # After a server error the database may be out of reach, so that page doesn't look up who is signed in.
    page = render_to_string("site/error.html", {"message": message}, request if status < 500 else None)
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, _("That request made no sense to us. Go back and try again."), code="invalid", status=400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, _("Your account can't do that."), code="forbidden", status=403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The same words whether it never was, has been deleted or is hidden, so that they give nothing away."""
    if request.method in ("GET", "HEAD"):
        message = _("There is nothing here, or it is private.")
    else:
        message = _("That has been deleted, or it is private, so nothing was changed.")
    return explain(request, message, code="not-found", status=404)


def wrong_method(request: HttpRequest, *, allowed: str) -> HttpResponse:
    message = _("This address works only from its own button or link. Go back, and try from there.")
    response = explain(request, message, code="method-not-allowed", status=405)
    response["Allow"] = allowed
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    return explain(request, _("Something broke on our side. Try again in a moment."), code="server-error", status=500)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("That page was too old, or cookies are switched off. Go back, reload it and try again.")
    return explain(request, message, code="stale-form", status=403)
