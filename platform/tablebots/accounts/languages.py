"""Which language a request is answered in. It is the first of these that there is:

1. `?language=` in the address, which holds for that one answer, or for the page that it redirects to.
2. For the API and for a page's script: `Accept-Language`. The API goes no further, and stays English.
3. What the account has chosen, or else a pupil's class.
4. What someone chose in this browser with no account, until they log out or a pupil signs in.
5. Between two pupils on a tablet, the class of the last one.
6. The browser's.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header

from robots import languages
from tablebots.accounts.models import User, Visitor
from tablebots.accounts.tablets import COOKIE_LIFE, is_class_tablet
from tablebots.kit import rows
from tablebots.kit.refusals import Refusal

View = Callable[[HttpRequest], HttpResponse]

PARAMETER = "language"
CHOSEN, OF_CLASS = "language", "class-language"  # The cookies of 4 and 5.
# These are the same for everyone, so they ask the database nothing and any cache may keep them.
WORDLESS = frozenset({"healthz", "operations:readyz", "api:schema", "party:art", "bots:sample"})
_NEW_COOKIES, _IS_FIXED = "tablebots.language_cookies", "tablebots.language_is_fixed"
_IS_FOR_CLASS = "tablebots.is_for_class"


def clean_language(code: str) -> str:
    """Our code for it. Nothing stays nothing."""
    if known := languages.closest(code):
        return known
    if code:
        message = _("Choose one of these languages: %(codes)s.") % {"codes": ", ".join(languages.codes())}
        raise Refusal(message, code="unknown-language", field="language")
    return ""


def choose_language(request: HttpRequest, *, code: str) -> None:
    code = clean_language(code)
    if isinstance(user := request.user, User):
        # A pupil who goes back to the class's language follows the class again.
        rows.update(user, language="" if code == _of_class(user) else code)
    _keep(request, CHOSEN, "" if user.is_authenticated else code)


def adopt_language(request: HttpRequest, player: User) -> None:
    """A new account keeps what its visitor chose."""
    if not player.language and (chosen := _cookie(request, CHOSEN)):
        rows.update(player, language=chosen)


def speak_for_class(request: HttpRequest, code: str) -> None:
    """For a page that the whole room reads, whoever has opened it. Its switch changes that page alone."""
    request.META[_IS_FOR_CLASS] = bool(code)
    if not request.META[_IS_FIXED]:
        translation.activate(languages.closest(code) or translation.get_language())


def is_for_class(request: HttpRequest) -> bool:
    return bool(request.META.get(_IS_FOR_CLASS))


def note_arrival(request: HttpRequest, user: User, **_signal: Any) -> None:
    """So that the greeting is in the language of whoever has just signed in."""
    if _NEW_COOKIES in request.META:
        _speak_for(request, user)


def forget_choice(request: HttpRequest, **_signal: Any) -> None:
    if _NEW_COOKIES in request.META:
        _keep(request, CHOSEN, "")


def speak_for_browser(view: View) -> View:
    """All that needs no database, so that it can word an outage too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if _is_wordless(request):
            return view(request)
        request.META[_NEW_COOKIES] = {}
        fixed = request.META[_IS_FIXED] = _fixed(request)
        with translation.override(fixed or _cookie(request, CHOSEN) or _between_people(request)):
            response = view(request)
            response.headers.setdefault("Content-Language", translation.get_language())
        _pass_on(request, response)
        patch_vary_headers(response, ["Accept-Language"])
        for name, code in request.META[_NEW_COOKIES].items():
            # A class's tablet goes from hand to hand with nobody signing out.
            life = Visitor.BREAK if name == CHOSEN and is_class_tablet(request) else COOKIE_LIFE
            life = life if code else timedelta(0)
            response.set_cookie(name, code, life, secure=settings.HTTPS, httponly=True, samesite="Lax")
        return response

    return middleware


def speak_for_player(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if _NEW_COOKIES in request.META and not request.META[_IS_FIXED] and isinstance(request.user, User):
            _speak_for(request, request.user)
        return view(request)

    return middleware


def _speak_for(request: HttpRequest, user: User) -> None:
    own, of_class = languages.closest(user.language), _of_class(user)
    _keep(request, OF_CLASS, of_class)
    if own or user.is_pupil:
        _keep(request, CHOSEN, "")
    if not request.META[_IS_FIXED]:
        translation.activate(own or of_class or _cookie(request, CHOSEN) or _between_people(request))


def _fixed(request: HttpRequest) -> str:
    """The language of a request that has the same one whoever sends it."""
    if asked := languages.closest(request.GET.get(PARAMETER, "")):
        return asked
    if request.path_info.startswith("/api/v1/"):
        return _accepted(request) or translation.get_language()
    # `network.js` names its page's language, so that a page stays in one though another tab has switched.
    is_script = "HX-Request" in request.headers or "X-Requested-With" in request.headers
    named = request.headers.get("Accept-Language", "")
    return named if is_script and named in languages.codes() else ""


def _pass_on(request: HttpRequest, response: HttpResponse) -> None:
    asked = languages.closest(request.GET.get(PARAMETER, ""))
    if asked and isinstance(response, HttpResponseRedirect):
        page = urlsplit(response.url)
        if not page.netloc and PARAMETER not in parse_qs(page.query):
            response["Location"] = page._replace(query=f"{page.query}&{PARAMETER}={asked}".lstrip("&")).geturl()


def _between_people(request: HttpRequest) -> str:
    return _cookie(request, OF_CLASS) or _accepted(request) or translation.get_language()


def _accepted(request: HttpRequest) -> str:
    wanted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    return next((code for tag, weight in wanted if weight and (code := languages.closest(tag))), "")


def _of_class(user: User) -> str:
    code = user.memberships.values_list("league__language", flat=True).first() if user.is_pupil else ""
    return languages.closest(code or "") or ""


def _cookie(request: HttpRequest, name: str) -> str:
    return languages.closest(request.META[_NEW_COOKIES].get(name, request.COOKIES.get(name, ""))) or ""


def _keep(request: HttpRequest, name: str, code: str) -> None:
    if code != _cookie(request, name):
        request.META[_NEW_COOKIES][name] = code


def _is_wordless(request: HttpRequest) -> bool:
    try:
        return resolve(request.path_info).view_name in WORDLESS
    except Resolver404:
        return False
