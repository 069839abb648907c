"""Our own rule for a new password. Django's rules are named beside it in the settings."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from tablebots.accounts.models import User
from tablebots.kit.names import name_key

SHORTEST_TELLING_NAME = 3  # Shorter ones turn up in any word.
LONGEST_TRIMMING = 4  # Such as a year: no more than a classmate would try.


class UnlikeNameValidator:
    """Django's similarity rule counts letters in any order: it passes `oliveolive`, and turns away honest words."""

    def validate(self, password: str, user: User | None = None) -> None:
        letters = _letters(password)
        for name in {_letters(user.username), _letters(user.nickname)} - {""} if user else ():
            rest = letters.replace(name, "") if len(name) >= SHORTEST_TELLING_NAME else letters
            if (letters and letters in name) or (rest != letters and len(rest) <= LONGEST_TRIMMING):
                raise ValidationError(self.get_help_text(), code="password_too_similar")

    def get_help_text(self) -> str:
        return _("Your password must not be like your name, as anyone could guess that.")


def _letters(text: str) -> str:
    return "".join(each for each in name_key(text) if unicodedata.category(each)[0] not in "PZ")
