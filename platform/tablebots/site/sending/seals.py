"""Every form is sealed with the browser and the person that its page was drawn for.

Django's CSRF token changes at each login, so it turns away a stale tab even when that tab's form is welcome, and it
can't say whose form it was. A seal is signed and tied to a cookie, so it is as hard to forge as the token.
"""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django import template
from django.core import signing
from django.http import HttpRequest
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from tablebots.accounts.tablets import person_of, tablet_of
from tablebots.kit.sharing import is_from_another_site

FIELD, HEADER = "seal", "X-Seal"
LABEL_FIELD = "seal_label"  # The words on the page and the button, from `tablet.js`.
LIFE = timedelta(days=30)
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")

register = template.Library()


@dataclass(frozen=True)
class Seal:
    person: str  # Empty for a visitor.
    tablet: str
    serial: str  # Different each time that a page is drawn.


def seal_for(request: HttpRequest) -> str:
    return _signer().sign(f"{person_of(request)}.{tablet_of(request)}.{secrets.token_urlsafe(16)}")


def seal_on(request: HttpRequest) -> Seal | None:
    """A request from another site's page has none, whatever it holds."""
    if is_from_another_site(request):
        return None
    return read_seal((is_form(request) and request.POST.get(FIELD)) or request.headers.get(HEADER, ""))


def read_seal(signed: str) -> Seal | None:
    try:
        return Seal(*_signer().unsign(signed, max_age=LIFE).split("."))
    except signing.BadSignature:
        return None


def is_form(request: HttpRequest) -> bool:
    return request.method == "POST" and request.content_type in FORM_TYPES and not request.path.startswith("/api/")


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """It takes the place of Django's tag, so that no form can be left without a seal."""
    token, request = CsrfTokenNode().render(context), getattr(context, "request", None)
    if not (token and hasattr(request, "user")):
        return token
    assert request is not None
    return format_html('{}<input type="hidden" name="{}" value="{}">', token, FIELD, seal_for(request))


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="seal")
