"""One line of log for each request."""

import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

logger = logging.getLogger("tablebots.requests")

View = Callable[[HttpRequest], HttpResponse]
PROBES = ("healthz", "readyz")


def log_requests(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = view(request)
        # The route's pattern, not the path, which may hold a join code or a reset link.
        route = request.resolver_match.route if request.resolver_match else "…"
        level = logging.DEBUG if route in PROBES and response.status_code == 200 else logging.INFO
        milliseconds = (time.monotonic() - started) * 1000
        logger.log(level, "%s /%s %d in %.0f ms", request.method, route, response.status_code, milliseconds)
        return response

    return middleware
