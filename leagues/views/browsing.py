"""Paging through long lists."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

ROWS_PER_PAGE = 50


def page_of(
    request: HttpRequest, rows: QuerySet[Any], *, size: int = ROWS_PER_PAGE, parameter: str = "page"
) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get(parameter))
