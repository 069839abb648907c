from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from tablebots.host import reach

View = Callable[[HttpRequest], HttpResponse]


def note_visits(view: View) -> View:
    """So that the host's page can say whether a tablet has got through. The addresses stay in memory."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if (found := reach.current()) and found.has_page:
            found.note_visit(request.META.get("REMOTE_ADDR", ""))
        return view(request)

    return middleware
