"""How django-axes counts wrong passwords."""

from typing import Any

from django.http import HttpRequest

from tablebots.kit.names import name_key


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Changing a name's letter case must not buy more guesses."""
    return name_key(str((credentials or {}).get("username", "")))[:255]
