"""Files to download, and CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager

from django.http import HttpResponse
from django.utils import translation
from django.utils.formats import get_format
from django.utils.functional import Promise
from django.utils.http import content_disposition_header

from tablebots.kit.wording import say

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def download(content: bytes | str, *, filename: str, content_type: str, attachment: bool = True) -> HttpResponse:
    disposition = content_disposition_header(attachment, filename.replace("/", "-").replace("\\", "-"))
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def csv_download(rows: Iterable[Sequence[object]], *, filename: str) -> HttpResponse:
    """Pass numbers as numbers: text that looks like a formula gets an apostrophe in front.

    Where the reader's language has a decimal comma, its spreadsheets expect that too, and semicolons between cells.
    """
    text, point = io.StringIO(), get_format("DECIMAL_SEPARATOR")
    writer = csv.writer(text, delimiter=";" if point == "," else ",")
    writer.writerows([_written(cell, point) for cell in row] for row in rows)
    # Without the byte order mark, Excel garbles accents.
    return download(text.getvalue().encode("utf-8-sig"), filename=filename, content_type="text/csv; charset=utf-8")


def in_english() -> AbstractContextManager[None]:
    """For the API's CSV, whose headings, words and numbers are for programs, and never change."""
    return translation.override(None)


def _written(cell: object, point: str) -> object:
    if isinstance(cell, float):
        return str(cell).replace(".", point)
    if isinstance(cell, str | Promise):
        cell = say(cell) if isinstance(cell, str) else str(cell)
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell
