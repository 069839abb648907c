"""What a visitor is told when a request fails. These see the errors of middleware as well as those of views."""

import logging
import sys

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tablebots.jobs.outages import Outage, is_collision, outage_behind
from tablebots.site import errors

logger = logging.getLogger(__name__)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if is_collision(error):
        logger.warning("A request collided with another, and was undone: %s", " ".join(str(error).split()))
        message = _("Something was changed or deleted at the same moment, so this was not saved. Try again.")
        return errors.explain(request, message, code="changed-meanwhile", status=409)
    return _outage_response(request, error) or errors.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request when it can't save a session, whatever the cause."""
    return _outage_response(request, exception) or errors.bad_request(request, exception)


def _outage_response(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    match outage_behind(error):
        case Outage.FULL_DISK:
            message = _("The site's disk is full, so this was not saved. Tell whoever runs the site, and try later.")
            return errors.explain(request, message, code="disk-full", status=507)
        case Outage.UNREACHABLE:
            message = _("The site can't reach its storage just now. Try again in a moment.")
            response = errors.explain(request, message, code="unavailable", status=503)
            response["Retry-After"] = "5"
            return response
    return None
