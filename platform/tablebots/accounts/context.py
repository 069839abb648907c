"""What every page is told about accounts."""

from functools import cache, partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from tablebots.accounts.languages import is_for_class
from tablebots.accounts.returning import invitation_kind, is_door, sending_page, way_back
from tablebots.accounts.visitors import maker_of, must_ask


def registration(request: HttpRequest) -> dict[str, Any]:
    return {
        "may_register": settings.REGISTRATION_OPEN,
        "maker": SimpleLazyObject(partial(maker_of, request)),
        "way_back": cache(partial(way_back, request)),
        "invitation_kind": partial(invitation_kind, request),
        "sending_page": partial(sending_page, request),
        "is_for_class": partial(is_for_class, request),
        "must_ask_who": lambda: hasattr(request, "user") and must_ask(request) and not is_door(request.path_info),
    }
