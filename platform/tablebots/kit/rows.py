"""Locking and writing a row that another request may have deleted since it was fetched.

A service just lets `Gone` rise: it is a 404, as for a row that was deleted earlier or is hidden, and it undoes the
transaction. A job has nobody to tell, so it asks `locked_or_none` and ends. Locks last until the transaction ends.
"""

import logging
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, QuerySet
from django.http import Http404

logger = logging.getLogger(__name__)
Row = TypeVar("Row", bound=Model)


class Gone(Http404):
    """The row has been deleted."""


GONE = (Gone, ObjectDoesNotExist)
"""To catch. A relation is fetched when it is first used, and Django raises the second if it has gone by then."""


def is_missing(error: Exception) -> bool:
    """Whether a request that failed so is answered with a 404."""
    if isinstance(error, ObjectDoesNotExist):
        logger.warning("A row went while a request was using it", exc_info=error)  # Or it is a bug, which must show.
    return isinstance(error, Http404 | ObjectDoesNotExist)


def uuid_or_none(text: str | None) -> UUID | None:
    """An id from a query or a form. None finds no row."""
    try:
        return UUID(text or "")
    except ValueError:
        return None


def locked_or_none(rows: QuerySet[Row]) -> Row | None:
    return _locking(rows).first()


def locked(rows: QuerySet[Row]) -> Row:
    if (row := locked_or_none(rows)) is None:
        raise Gone
    return row


def lock(row: Model) -> None:
    """Lock a row that is at hand, and read it afresh."""
    try:
        row.refresh_from_db(from_queryset=_locking(row._meta.base_manager.all()))
    except ObjectDoesNotExist:
        raise Gone from None


def update(row: Model, **columns: Any) -> None:
    """Write just these columns. `save` would bring a deleted row back, and a queryset's `update` would say nothing."""
    if not row._meta.base_manager.filter(pk=row.pk).update(**columns):
        raise Gone
    for name, value in columns.items():
        setattr(row, name, value)


def _locking(rows: QuerySet[Row]) -> QuerySet[Row]:
    # Without the key, so that others can still add rows that refer to it.
    return rows.select_for_update(no_key=True, of=("self",))
