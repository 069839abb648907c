"""Where a slip sends a tablet."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from leagues.classes.models import Slip


@dataclass(frozen=True)
class SignInAddress:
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

    def link(self, slip: Slip) -> str:
        """Browsers never send a fragment, so the key reaches no log."""
        return f"{self.url}#{slip.key}"


def sign_in_address(request: HttpRequest) -> SignInAddress:
    """The site's public address, else the one in use, else, for a teacher at localhost, the one on the network."""
    origins = [settings.SITE_URL, f"{request.scheme}://{request.get_host()}", settings.NETWORK_URL]
    addresses = [SignInAddress(origin + reverse("classes:sign-in")) for origin in origins if origin]
    return min(addresses, key=lambda address: address.is_local)
