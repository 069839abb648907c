"""What happens around every request."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from tablebots.kit import rows
from tablebots.kit.refusals import Refusal
from tablebots.site.errors import explain, not_found, wrong_method
from vision.pictures import MAX_BYTES

View = Callable[[HttpRequest], HttpResponse]

MEGABYTE = 2**20
LARGEST_UPLOAD = MAX_BYTES + MEGABYTE  # A photo, and the form around it.
LARGEST_BODY = MEGABYTE
POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def guard_headers(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        # Tablets are shared: Back must not show the last player's pages. WebKit needs `tablet.js` too.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def limit_request_size(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        limit = LARGEST_UPLOAD if request.content_type == "multipart/form-data" else LARGEST_BODY
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > limit:
            message = _("That is too big to send. A photo can have up to 50 MB, and anything else up to 1 MB.")
            return explain(request, message, code="too-big", status=413)
        return view(request)

    return middleware


class ShowRefusals(MiddlewareMixin):
    """A refusal that no form caught is shown on the page that the player came from, or on one of its own."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_bare = isinstance(response, HttpResponseNotAllowed)
        return wrong_method(request, allowed=response["Allow"]) if is_bare else response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if rows.is_missing(error):
            return not_found(request, error)
        if not isinstance(error, Refusal):
            return None
        origin = request.headers.get("Referer", "")
        plain_post = request.method == "POST" and "HX-Request" not in request.headers
        if plain_post and "://" in origin and url_has_allowed_host_and_scheme(origin, {request.get_host()}):
            messages.error(request, error.message)
            return redirect(origin)
        return explain(request, error.message, code=error.code, status=error.status)
