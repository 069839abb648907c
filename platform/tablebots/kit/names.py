"""The one way that a name typed by a person is tidied and compared."""

import re
import unicodedata

from django.utils.translation import gettext as _

from tablebots.kit.refusals import Refusal

LONGEST_NAME = 60
# Emoji and some scripts are spelled with joiners, variation selectors and tags. They show nothing by themselves.
SPELLING_MARKS = re.compile("[\u034f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]")
# Hangul fillers and the empty Braille cell: Unicode calls them letters and symbols, but they look like a space.
BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")


def clean_name(text: str, *, field: str = "name", longest: int = LONGEST_NAME) -> str:
    """The name on one line, with single spaces and no control characters."""
    shown = (c for c in text if c.isspace() or _is_kept(c))
    name = " ".join(unicodedata.normalize("NFC", BLANKS.sub(" ", "".join(shown))).split())
    if not name_key(name):
        raise Refusal(_("Type a name."), code="no-name", field=field)
    if len(name) > longest:
        message = _("That name is too long. Use at most %(longest)d letters.") % {"longest": longest}
        raise Refusal(message, code="name-too-long", field=field)
    return name


def name_key(name: str) -> str:
    """Equal for names that a person would call the same."""
    return unicodedata.normalize("NFKC", SPELLING_MARKS.sub("", name)).casefold().strip()


def _is_kept(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs") or bool(SPELLING_MARKS.match(character))
