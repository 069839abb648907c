"""A register that came as a file, and the other ways to read its letters."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.classes.cells import LONGEST_TEXT
from leagues.classes.roster import not_a_list
from tablebots.kit.text import Decoded, NotTextError, decode
from tablebots.kit.wording import listed

MOST_BYTES = 4 * LONGEST_TEXT + 8  # No character takes over four, so a file cut short here is still too long.
ENCODINGS = {
    "cp1252": gettext_lazy("Western European"),
    "mac-roman": gettext_lazy("Western European, Mac"),
    "cp850": gettext_lazy("Western European, DOS"),
    "cp1250": gettext_lazy("Central European"),
    "cp1251": gettext_lazy("Cyrillic"),
    "cp1253": gettext_lazy("Greek"),
    "cp1254": gettext_lazy("Turkish"),
    "cp1255": gettext_lazy("Hebrew"),
    "cp1256": gettext_lazy("Arabic"),
    "cp1257": gettext_lazy("Baltic"),
    "cp1258": gettext_lazy("Vietnamese"),
    "cp874": gettext_lazy("Thai"),
    "cp932": gettext_lazy("Japanese"),
    "cp949": gettext_lazy("Korean"),
    "gb18030": gettext_lazy("Simplified Chinese"),
    "big5hkscs": gettext_lazy("Traditional Chinese"),
    "utf-8": gettext_lazy("Unicode"),
}
WORD = re.compile(r'[^\x00-\x20,;|"]+')


def read_file(data: bytes, *, encoding: str = "") -> Decoded:
    try:
        return decode(data, encoding=encoding)
    except NotTextError:
        raise not_a_list() from None


def encoding_choices(data: bytes, *, shown: str) -> list[tuple[str, str]]:
    """One encoding for each way that the file could read, labelled with words that tell it from the others."""
    readings: dict[str, str] = {}
    for encoding in (shown, *ENCODINGS):
        text = decode(data, encoding=encoding).text
        if "\ufffd" not in text or encoding in (shown, "utf-8"):
            readings.setdefault(text, encoding)
    labels = {
        encoding: _("%(words)s (%(alphabet)s)") % {"words": _unusual_words(text), "alphabet": ENCODINGS[encoding]}
        for text, encoding in readings.items()
    }
    return [(encoding, labels[encoding]) for encoding in ENCODINGS if encoding in labels]


def _unusual_words(text: str) -> str:
    words = dict.fromkeys(word[:16] for word in WORD.findall(text) if not word.isascii())
    return listed(list(words)[:3])
