"""Showing a long list a page at a time, above `site/pager.html`. The API's lists use `kit.api.Pages`."""

from collections.abc import Sequence
from typing import Any

from django.core import paginator
from django.db.models import QuerySet
from django.http import HttpRequest

ROWS_PER_PAGE = 50


class Page(paginator.Page[Any]):
    """It knows the links to its neighbours, which keep the rest of the query: a search, or another list's page."""

    request: HttpRequest
    parameter: str

    @property
    def previous_link(self) -> str:
        return self._link(self.number - 1) if self.has_previous() else ""

    @property
    def next_link(self) -> str:
        return self._link(self.number + 1) if self.has_next() else ""

    def _link(self, number: int) -> str:
        query = self.request.GET.copy()
        query[self.parameter] = str(number)
        return f"?{query.urlencode()}"


def page_of(
    request: HttpRequest, rows: QuerySet[Any] | Sequence[Any], *, size: int = ROWS_PER_PAGE, parameter: str = "page"
) -> Page:
    """The page that the address asks for. Junk gives the first, and a number past the end the last, as lists shrink."""
    pages = paginator.Paginator(rows, size)
    try:
        number = min(max(int(request.GET.get(parameter, 1)), 1), pages.num_pages)
    except ValueError:
        number = 1
    page = Page(pages.page(number).object_list, number, pages)
    page.request, page.parameter = request, parameter
    return page
