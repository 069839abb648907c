"""Languages' names, dates, places and percentages, as a reader of the current language writes them.

Django knows each language's months, but not where its day and its full stops go, nor its percent sign. Babel does.
"""

from datetime import date, datetime
from functools import cache
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.dates import format_skeleton
from django.conf.locale import LANG_INFO
from django.template import defaultfilters
from django.utils.formats import number_format
from django.utils.text import capfirst
from django.utils.translation import get_language, pgettext

from robots import languages

# The ways to write a day in English, as Django's `date` takes them, and the parts of each, as Babel does.
DAYS = {"j M": "MMMd", "j F": "MMMMd", "j M Y": "yMMMd", "j F Y": "yMMMMd", "D j M": "MMMEd", "D j M Y": "yMMMEd"}


def language_names() -> list[tuple[str, str]]:
    """Each code with what its language calls itself."""
    return [(code, _name_of(code)) for code in languages.codes()]


def written_date(day: Any, pattern: str | None = None) -> str:
    """Django's `date` filter, for any language. A time may follow one of `DAYS`, after a comma."""
    english, comma, time = (pattern or "").partition(", ")
    locale = _foreign(get_language())
    if not (locale and english in DAYS and isinstance(day, date)):
        return defaultfilters.date(day, pattern)
    written = format_skeleton(DAYS[english], datetime(day.year, day.month, day.day), locale=locale)  # noqa: DTZ001
    return written + (comma + defaultfilters.date(day, time) if time else "")


def ordinal(number: int | None) -> str:
    """Django's goes by the last digit, as English does, and so makes 21er of the French 21e."""
    if not isinstance(number, int):
        return "–"
    kind = (_foreign(get_language()) or Locale("en")).ordinal_form(number)
    forms = {
        # Translators: A bot's place, as in "came 1st". This is for the numbers that Unicode's ordinal rules call "one":
        # in French, only 1. Where a language has no such numbers, write the same as for "other".
        "one": pgettext("ordinal: one", "%(number)dst"),
        # Translators: Few languages use this. If yours has one form, write the same as for "other".
        "two": pgettext("ordinal: two", "%(number)dnd"),
        # Translators: Few languages use this. If yours has one form, write the same as for "other".
        "few": pgettext("ordinal: few", "%(number)drd"),
        # Translators: A bot's place, as in "came 4th": 4. or 4.º or 4e. No HTML.
        "other": pgettext("ordinal: other", "%(number)dth"),
    }
    return forms.get(kind, forms["other"]) % {"number": number}


def written_percent(hundredths: float, places: int = 0) -> str:
    figure = number_format(f"{hundredths:.{places}f}", places)
    if not (locale := _foreign(get_language())):
        return f"{figure}%"
    pattern = locale.percent_formats[None]
    return f"{pattern.prefix[0]}{figure}{pattern.suffix[0]}"


@cache
def _foreign(code: str | None) -> Locale | None:
    try:
        return Locale.parse(code, sep="-") if code and code != languages.SOURCE else None
    except (UnknownLocaleError, ValueError):
        return None


@cache
def _name_of(code: str) -> str:
    """Django's list is asked first, as Babel takes 3 MB to load a language."""
    known: Any = LANG_INFO.get("en" if code == languages.SOURCE else code, {})
    return str(capfirst(known.get("name_local") or Locale.parse(code, sep="-").display_name))
