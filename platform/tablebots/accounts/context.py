"""What every page is told about accounts."""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from tablebots.accounts.returning import is_door, way_back
from tablebots.accounts.visitors import maker_of, must_ask


def registration(request: HttpRequest) -> dict[str, Any]:
    return {
        "may_register": settings.REGISTRATION_OPEN,
        "maker": SimpleLazyObject(partial(maker_of, request)),
        "way_back": partial(way_back, request),
        "must_ask_who": lambda: hasattr(request, "user") and must_ask(request) and not is_door(request.path_info),
    }
