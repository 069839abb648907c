"""The mark by which a page's script knows that an answer is the site's own, and whom it was made for."""

from django.http import HttpRequest, HttpResponse

from tablebots.accounts.models import User
from tablebots.site.middleware import View

MARK = "Tablebots-Player"
NOBODY = "nobody"


def is_from_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers or "X-Requested-With" in request.headers


def mark_answers(view: View) -> View:
    """A status alone can't tell: a private page is a 404 once a session ends, and a Wi-Fi login page is a 200."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = view(request)
        if is_from_script(request):
            # After a server error the database may be out of reach.
            user = request.user if response.status_code < 500 else None
            response[MARK] = str(user.public_id) if isinstance(user, User) else NOBODY
        return response

    return middleware
