"""Tidying a game's place and note."""

from django.utils.translation import gettext as _

from tablebots.kit.names import LONGEST_NAME, tidied
from tablebots.kit.refusals import Refusal

LONGEST_NOTE = 500


def clean_place(text: str) -> str:
    return _within(tidied(text), LONGEST_NAME, "place", _("That place is too long. Use at most %(longest)d letters."))


def clean_note(text: str) -> str:
    """It keeps its lines."""
    note = "\n".join(map(tidied, text.splitlines())).strip()
    return _within(note, LONGEST_NOTE, "note", _("That note is too long. Use at most %(longest)d letters."))


def _within(text: str, longest: int, field: str, message: str) -> str:
    if len(text) > longest:
        raise Refusal(message % {"longest": longest}, code="too-long", field=field)
    return text
