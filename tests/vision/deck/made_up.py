"""Languages that are harder to print than any of ours."""

import re
from gettext import NullTranslations

from robots import languages

_KEPT = re.compile(r"(%\(\w+\)s|</?b>)")


class Rewritten(NullTranslations):
    """English, changed but for its placeholders and tags."""

    def __init__(self, change):
        super().__init__()
        self.change = change

    def gettext(self, message):
        parts = _KEPT.split(message.rpartition("\x04")[2])  # Django puts a context before that character.
        return "".join(part if at % 2 else self.change(part) for at, part in enumerate(parts))

    def pgettext(self, context, message):
        return self.gettext(message)

    def to_language(self):
        return "xx"


class Silent(NullTranslations):
    def pgettext(self, context, message):
        return ""


SILENT = Silent()
WORDY = Rewritten(lambda text: text.translate(str.maketrans({"e": "éę", "a": "äå", "o": "ôő", "c": "ç", "n": "ñn"})))
"""A third longer, with accents above and below."""
EVERY_LANGUAGE = [*languages.codes(), "wordy"]


def spoken(code):
    return WORDY if code == "wordy" else languages.language(code)
