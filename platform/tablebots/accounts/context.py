"""What every page is told about accounts."""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from tablebots.accounts.returning import way_back


def registration(request: HttpRequest) -> dict[str, Any]:
    return {"may_register": settings.REGISTRATION_OPEN, "way_back": partial(way_back, request)}
