"""Puts messages into the language of whoever is reading. Call these when showing, and never before storing."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils import translation

import vision.messages  # noqa: F401 - stored problems need its sentences, and a web process never loads the reader
from robots.messages import comma, message_in, word


def say(message: str) -> str:
    return word(message, translation)


def listed(items: Iterable[object]) -> str:
    """Names or words, with the reader's language's comma between them."""
    return comma(translation).join(say(item) if isinstance(item, str) else str(item) for item in items)


def worded(stored: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Copies of stored problems or hints, each with its `message` in the reader's language."""
    return [{**each, "message": say(message_in(each))} for each in stored]
