"""Who may see the host's page. Each of these is needed, as each alone lets someone through.

| Condition                                   | Keeps out                                                            |
|---------------------------------------------|----------------------------------------------------------------------|
| `serve` runs SQLite, with no public address | Everyone, on a hosted site                                           |
| The request comes from loopback             | Tablets                                                              |
| Its Host is loopback too                    | A web page whose own name has been pointed at this computer          |
| The browser has the key that `serve` prints | Visitors through an undeclared proxy, and the computer's other users |
| Once there is staff, one is logged in       | A pupil at the teacher's laptop                                      |
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from tablebots.accounts.models import User
from tablebots.host import reach, services
from tablebots.kit.refusals import Refusal
from tablebots.kit.sharing import is_asked_locally

KEY_LIFE = timedelta(days=365)


def key() -> str:
    return salted_hmac("host-page", "", algorithm="sha256").hexdigest()[:32]


def path_with_key() -> str:
    return f"{reverse('host:unlock')}?key={key()}"


def local_reach(request: HttpRequest) -> reach.Reach | None:
    """The site's reach, if it has a host's page and the request seems to come from its own computer."""
    found = reach.current()
    is_here = request.META.get("REMOTE_ADDR") in reach.LOOPBACK and is_asked_locally(request)
    return found if found and found.has_page and is_here else None


def has_key(request: HttpRequest) -> bool:
    found = local_reach(request)
    return found is not None and constant_time_compare(request.COOKIES.get(_cookie(found), ""), key())


def hand_over_key(request: HttpRequest, response: HttpResponse, *, shown: str) -> None:
    if not (found := local_reach(request)):
        raise Http404
    if constant_time_compare(shown, key()):
        response.set_cookie(_cookie(found), key(), KEY_LIFE, httponly=True, samesite="Lax")


def for_the_host(
    view: Callable[[HttpRequest, reach.Reach], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if not (found := local_reach(request)):
            raise Http404
        if not has_key(request):
            message = _("To open this page, use the link in the window where Tablebots runs, or start it once more.")
            raise Refusal(message, code="forbidden", status=403)
        user, has_staff = request.user, services.has_staff()
        if not isinstance(user, User):
            return redirect_to_login(reverse("host:page")) if has_staff else view(request, found)
        if user.is_pupil or (has_staff and not user.is_staff):
            message = _("This page is for whoever runs the site. Log out, and log in with a staff account.")
            raise Refusal(message, code="forbidden", status=403)
        return view(request, found)

    return guarded


def _cookie(found: reach.Reach) -> str:
    return f"host-{found.port}"  # Two sites on one computer share their cookies.
