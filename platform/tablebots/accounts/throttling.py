"""How django-axes counts wrong passwords."""

from typing import Any

from django.http import HttpRequest

from tablebots.accounts.models import User
from tablebots.kit.names import name_key


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return counted_as(str((credentials or {}).get("username", "")))


def counted_as(username: str) -> str:
    """Respelling a name must not buy more guesses, and nor must logging in as its namesake."""
    user = User.objects.named(username)
    number = f"{user.namesake}\t" if user and user.namesake else ""  # No name holds a tab.
    return (number + name_key(username))[:255]
