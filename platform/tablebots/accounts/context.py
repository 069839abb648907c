"""What every page is told about accounts."""

from django.conf import settings
from django.http import HttpRequest


def registration(request: HttpRequest) -> dict[str, bool]:
    return {"may_register": settings.REGISTRATION_OPEN}
