"""The way to the login page, and from there back to where someone was."""

from urllib.parse import urlencode, urlsplit

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme

from tablebots.accounts.models import User
from tablebots.accounts.tablets import is_class_tablet

# The pages that change who is signed in. Their forms mean the same whoever the page was drawn for.
DOORS = frozenset(
    {
        "accounts:login",
        "accounts:register",
        "accounts:forgot",
        "accounts:reset",
        "accounts:logout",
        "admin:logout",
        "classes:sign-in",
    }
)
INVITING = {"leagues:join-link": "league", "party:join": "party"}
_ARRIVING = "arriving"


def _view_at(path: str) -> str:
    try:
        return resolve(path).view_name
    except Resolver404:
        return ""


def is_door(path: str) -> bool:
    return _view_at(path) in DOORS


def local_page(request: HttpRequest, address: str) -> str:
    """The path and query of a page of this site, or else nothing."""
    if not (address.isprintable() and url_has_allowed_host_and_scheme(address, {request.get_host()})):
        return ""
    page = urlsplit(address)._replace(scheme="", netloc="")
    # Without its host, `http://ours//theirs` would lead away.
    stays = page.path.startswith("/") and url_has_allowed_host_and_scheme(page.geturl(), None)
    return page.geturl() if stays else ""


def own_page(request: HttpRequest, address: str) -> str:
    """As `local_page`, if it is worth returning to after logging in."""
    page = local_page(request, address)
    return "" if is_door(urlsplit(page).path) else page


def wanted_page(request: HttpRequest) -> str:
    return own_page(request, request.GET.get("next", ""))


def invitation_kind(request: HttpRequest) -> str:
    """What kind of invitation led to this door. Its code is not looked up, so a guess learns nothing here."""
    return INVITING.get(_view_at(urlsplit(wanted_page(request)).path), "")


def sending_page(request: HttpRequest) -> str:
    """The page that holds the form or script that sent this request."""
    return own_page(request, request.headers.get("Referer", ""))


def way_back(request: HttpRequest) -> str:
    """The query for this page's links to Join and Log in."""
    if is_door(request.path_info):
        return query_for(wanted_page(request))
    return query_for(own_page(request, request.get_full_path()) if request.method == "GET" else sending_page(request))


def way_in(request: HttpRequest, *, then: str) -> str:
    """Where to sign in: with a slip, if that is how the last person on this tablet did."""
    return reverse("classes:sign-in" if is_class_tablet(request) else "accounts:login") + query_for(then)


def let_in(request: HttpRequest, user: User, *, start: str = "home") -> HttpResponse:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    if wanted := wanted_page(request):
        request.session[_ARRIVING] = wanted
    return redirect(wanted or start)


def has_just_arrived(request: HttpRequest) -> bool:
    """Whether logging in led to this page. It says so once."""
    return request.session.get(_ARRIVING) == request.get_full_path() and bool(request.session.pop(_ARRIVING))


def query_for(page: str) -> str:
    return f"?{urlencode({'next': page}, safe='/')}" if page not in ("", "/") else ""
