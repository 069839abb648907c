"""The one way to make an address that is meant for another device: a link to send, a QR code, a mail."""

import ipaddress
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

# Where other devices reach the site at this moment, or nothing. The app `host` knows, and puts its own here.
network_url: Callable[[], str] = str


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def is_local(self) -> bool:
        """Whether it works on the site's own computer only."""
        host = urlsplit(self.url).hostname or ""
        try:
            number = ipaddress.ip_address(host)
        except ValueError:
            return host.rstrip(".").rpartition(".")[2] == "localhost"
        return number.is_loopback or number.is_unspecified

    @property
    def to_type(self) -> str:
        return self.url.removeprefix("https://").removeprefix("http://").rstrip("/")


def link_to_share(request: HttpRequest, path: str) -> Link:
    """At the site's public address, else the one in use, else, for someone at localhost, the one on the network."""
    if settings.SITE_URL:
        return link_to_mail(path)
    return Link(((is_asked_locally(request) and network_url()) or _origin(request)) + path)


def is_asked_locally(request: HttpRequest) -> bool:
    """Whether the request calls the site by a name that can only mean the sender's own computer."""
    return Link(_origin(request)).is_local


def link_to_mail(path: str) -> Link:
    """At the public address, which a site that sends mail has. A request's host could be a stranger's."""
    return Link(settings.SITE_URL + path)


def is_from_another_site(request: HttpRequest) -> bool:
    """Whether the browser says that a page at none of our addresses sent it."""
    origin = request.headers.get("Origin")
    return bool(origin) and origin not in (_origin(request), *settings.CSRF_TRUSTED_ORIGINS)


def _origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"
