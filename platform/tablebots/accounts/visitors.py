"""Who is making a request."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from tablebots.accounts.models import User


def signed_in(request: HttpRequest) -> User:
    """The user of a page or route that requires one."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def address(request: HttpRequest) -> str:
    """The network address. Behind a trusted proxy, waitress has already put the client's here."""
    return str(request.META.get("REMOTE_ADDR", ""))


def spender(request: HttpRequest) -> User | str:
    """Whose quota a request counts against: the user's, or a visitor's address."""
    return request.user if isinstance(request.user, User) else address(request)
