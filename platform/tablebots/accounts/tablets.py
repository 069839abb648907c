"""What a browser, which many children may share, is told about who is using it."""

import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from tablebots.accounts import visitors
from tablebots.accounts.models import User

View = Callable[[HttpRequest], HttpResponse]

TABLET = "tablet"  # A random value that outlasts every login.
BY_SLIP = "by-slip"  # Whoever was last signed in was a pupil.
# `tablet.js` reads these three.
PERSON = "person"  # A public id. Between two people it is LEFT or ENDED, with a random tail that is new each time.
GONE = "gone"  # The public id of an account that was just deleted.
VISITOR = "visitor"  # What has become of the things that a visitor made here.
LEFT, ENDED = "left.", "ended."  # By Log out or Switch; in any other way.
COOKIE_LIFE = timedelta(days=365)

_NEW_TABLET, _HAS_LEFT = "tablebots.new_tablet", "tablebots.has_left"


def tablet_of(request: HttpRequest) -> str:
    """What tells this browser from all others. It may be shown and stored, as it doesn't give the cookie away."""
    cookie = request.COOKIES.get(TABLET) or request.META.setdefault(_NEW_TABLET, secrets.token_urlsafe(24))
    return salted_hmac("tablet", cookie, algorithm="sha256").hexdigest()[:32]


def person_of(request: HttpRequest) -> str:
    return str(request.user.public_id) if isinstance(request.user, User) else ""


def is_class_tablet(request: HttpRequest) -> bool:
    return bool(request.COOKIES.get(BY_SLIP))


def note_leaving(request: HttpRequest, **_signal: Any) -> None:
    request.META[_HAS_LEFT] = True
    visitors.disown(request)
    list(messages.get_messages(request))  # Reading them uses them up: they were for whoever left.


def erase_from_tablet(response: HttpResponse, *, user: User) -> None:
    """Have the next page erase what scripts keep for this account."""
    _set(response, GONE, str(user.public_id))


def tell_tablet(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        if _NEW_TABLET in request.META:
            _set(response, TABLET, request.META[_NEW_TABLET])
        is_page = response.get("Content-Type", "").startswith("text/html") and response.status_code < 500
        if is_page and request.session.accessed:
            news = visitors.news_for_tablet(request, last=request.COOKIES.get(VISITOR, ""))
            for name, value in {**_cookies(request), VISITOR: news}.items():
                if value != request.COOKIES.get(name, ""):
                    _set(response, name, value)
        return response

    return middleware


def _cookies(request: HttpRequest) -> dict[str, str]:
    if isinstance(request.user, User):
        return {PERSON: person_of(request), BY_SLIP: "yes" if request.user.is_pupil else ""}
    if _HAS_LEFT in request.META:
        return {PERSON: LEFT + secrets.token_hex(4)}
    last = request.COOKIES.get(PERSON, "")
    return {PERSON: ENDED + secrets.token_hex(4)} if last and not last.startswith((LEFT, ENDED)) else {}


def _set(response: HttpResponse, name: str, value: str) -> None:
    life = COOKIE_LIFE if value else timedelta(0)
    for_scripts = name in (PERSON, GONE, VISITOR)
    response.set_cookie(name, value, life, secure=settings.HTTPS, httponly=not for_scripts, samesite="Lax")
