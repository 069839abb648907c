"""Who is making a request."""

from ipaddress import IPv6Address

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from tablebots.accounts.models import User


def signed_in(request: HttpRequest) -> User:
    """The user of a page or route that requires one."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def address(request: HttpRequest) -> str:
    """The network address. Behind a trusted proxy, waitress has already put the client's here.

    One IPv6 client can pick any address in its /64, so the whole block counts as one.
    """
    given = str(request.META.get("REMOTE_ADDR", ""))
    try:
        six = IPv6Address(given)
    except ValueError:
        return given
    return str(six.ipv4_mapped or IPv6Address(int(six) >> 64 << 64))


def spender(request: HttpRequest) -> User | str:
    """Whose quota a request counts against: the user's, or a visitor's address."""
    return request.user if isinstance(request.user, User) else address(request)
