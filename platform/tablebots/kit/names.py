"""The one way that a name typed by a person is tidied and compared."""

import unicodedata

from django.utils.translation import gettext as _

from tablebots.kit.refusals import Refusal

LONGEST_NAME = 60
# Emoji and some scripts are spelled with these; other invisible characters only disguise a name.
JOINERS = "\u200c\u200d"


def clean_name(text: str, *, field: str = "name", longest: int = LONGEST_NAME) -> str:
    """The name on one line, with single spaces and no control characters."""
    shown = (c for c in text if c.isspace() or c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    name = " ".join(unicodedata.normalize("NFC", "".join(shown)).split())
    if not name.strip(JOINERS + " "):
        raise Refusal(_("Type a name."), code="no-name", field=field)
    if len(name) > longest:
        message = _("That name is too long. Use at most %(longest)d letters.") % {"longest": longest}
        raise Refusal(message, code="name-too-long", field=field)
    return name


def name_key(name: str) -> str:
    """Equal for names that a person would call the same."""
    return unicodedata.normalize("NFKC", name).casefold().strip()
