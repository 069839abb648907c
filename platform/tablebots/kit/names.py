"""The one way that a name typed by a person is tidied and compared."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

from django.utils.translation import gettext as _

from robots.messages import gettext_noop  # Django's needs settings, which `tablebots submit` runs without.
from tablebots.kit.refusals import Refusal

LONGEST_NAME = 60
# Emoji and some scripts are spelled with joiners, variation selectors and tags. They show nothing by themselves.
SPELLING_MARKS = re.compile("[\u034f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]")
# Hangul fillers and the empty Braille cell: Unicode calls them letters and symbols, but they look like a space.
BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
# What keyboards, word processors and alphabets put for an apostrophe: quotes, accents, primes and modifier letters.
# NFKC has spelled some of the accents as a space and a combining mark.
APOSTROPHES = re.compile(
    "[`\u02b9\u02bb-\u02bf\u02c8\u02ca\u02cb\u055a\u05f3\u07f4\u07f5\u2018\u2019\u201b\u2032\u2035\u275b\u275c\ua78c]"
    "| [\u0301\u0313\u0314]"
)
# What the site shows where a player's name would be.
RESERVED_NAMES = (
    gettext_noop("House bot"),
    gettext_noop("A house bot"),
    gettext_noop("A former player"),
    gettext_noop("A visitor"),
)

Holder = TypeVar("Holder")


def clean_name(text: str, *, field: str = "name", longest: int = LONGEST_NAME) -> str:
    """The name on one line, with single spaces and no control characters."""
    name = tidied(text)
    if not name_key(name):
        raise Refusal(_("Type a name."), code="no-name", field=field)
    if len(name) > longest:
        message = _("That name is too long. Use at most %(longest)d letters.") % {"longest": longest}
        raise Refusal(message, code="name-too-long", field=field)
    return name


def tidied(text: str) -> str:
    """What `clean_name` would store, without its checks."""
    shown = (c for c in text if c.isspace() or _is_kept(c))
    return " ".join(unicodedata.normalize("NFC", BLANKS.sub(" ", "".join(shown))).split())


def clean_player_name(text: str, *, field: str = "name") -> str:
    """A name for an account, a pupil or a league's member. It can't pass for one of the site's own."""
    name = clean_name(text, field=field)
    if is_reserved(name):
        raise Refusal(_("The site uses that name itself. Try another."), code="name-taken", field=field)
    return name


def is_reserved(name: str) -> bool:
    """In English or the reader's language, however it is spaced or punctuated."""
    return loose_key(name) in {loose_key(shown) for reserved in RESERVED_NAMES for shown in (reserved, _(reserved))}


def name_key(name: str) -> str:
    """Equal for names that a person would call the same. It is stored, so changing it takes a migration."""
    return APOSTROPHES.sub("'", _spelling(name))


def loose_key(name: str) -> str:
    """Equal also for a name that is only spaced or punctuated differently, to get past a rule."""
    key = name_key(name)
    return "".join(c for c in key if unicodedata.category(c)[0] in "LMN") or key


def is_taken(name: str, others: Iterable[str], *, own: str = "") -> bool:
    """Whether one of the others has it. Someone whose `own` name it is may keep it, even beside a namesake."""
    return _spelling(name) != _spelling(own) and name_key(name) in map(name_key, others)


def holder_of(name: str, candidates: Iterable[Holder], name_of: Callable[[Holder], str]) -> Holder | None:
    """Who is meant by a name.

    Release 0.1.0 told apostrophes apart, so a site may hold namesakes: both `D'Arcy` and `D’Arcy`. Each answers to
    their own spelling, and the first to any other.
    """
    key, spelling = name_key(name), _spelling(name)
    namesakes = [candidate for candidate in candidates if name_key(name_of(candidate)) == key]
    return min(namesakes, key=lambda holder: _spelling(name_of(holder)) != spelling, default=None)


def _spelling(name: str) -> str:
    return unicodedata.normalize("NFKC", SPELLING_MARKS.sub("", name)).casefold().strip()


def _is_kept(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs") or bool(SPELLING_MARKS.match(character))
