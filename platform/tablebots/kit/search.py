"""The one way to search by name.

The names are compared here and not in SQL: SQLite knows case only in ASCII, and PostgreSQL as its host's locale says.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db.models import Case, Expression, QuerySet, Value, When
from django.db.models.functions import Coalesce, NullIf
from django.http import HttpRequest

from tablebots.kit.names import LONGEST_NAME, name_key
from tablebots.kit.wording import say

MOST_FOUND = 10_000  # More than anyone pages through, and fewer than SQLite takes as parameters.
# Apostrophes, and the accents of Latin, Greek and Cyrillic letters, which capitals often go without.
IGNORED = re.compile("['\u0300-\u036f]")
DOTLESS_I = "\u0131"  # Its capital is the plain I.

Rows = TypeVar("Rows", bound=QuerySet[Any])


def searched(request: HttpRequest) -> str:
    """What was typed into a page's search box."""
    return " ".join(request.GET.get("q", "").replace("\0", "").split())[:LONGEST_NAME]


def matching(rows: Rows, *terms: str, within: Sequence[str | Expression]) -> Rows:
    """The rows in which each term is part of one of these columns."""
    wanted = [key for key in map(search_key, terms) if key]
    if not wanted:
        return rows
    texts = ((pk, search_key("\n".join(filter(None, names)))) for pk, *names in rows.values_list("pk", *within))
    found = (pk for pk, text in texts if all(key in text for key in wanted))
    return rows.filter(pk__in=list(islice(found, MOST_FOUND)))


def first_filled(*columns: str) -> Expression:
    """The name that is shown, so that one which has been replaced finds nothing."""
    return Coalesce(*(NullIf(column, Value("")) for column in columns))


def translated(column: str, names: Mapping[str, str], **given: object) -> Expression:
    """The reader's word for a name that the site gave, in rows that fit `given`. `names` is keyed by `column`."""
    return Case(*(When(**{column: key}, **given, then=Value(str(say(name)))) for key, name in names.items()))


def search_key(text: str) -> str:
    bare = IGNORED.sub("", unicodedata.normalize("NFD", name_key(text)))
    return unicodedata.normalize("NFC", bare).replace(DOTLESS_I, "i")
