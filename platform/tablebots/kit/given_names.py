"""Names that the site gave, and nobody typed: "The Summit", "dodger", "Cup 3". Each reader gets them in their language.

Rows, links and the API hold the English. A name that somebody typed is never translated.
"""

import re
from collections.abc import Collection
from typing import Any, Self

from django.db import models
from django.utils.html import escape

from robots.engine.bot_names import BOT_NAMES
from robots.messages import Message, Sentence, gettext_noop
from tablebots.kit.wording import say

# Translators: The name that a player gets when staff take theirs down.
PLAYER_ALIAS = Sentence("title.player", gettext_noop("Player %(number)d"))
# Translators: The name that a league gets when staff take its own down.
LEAGUE_ALIAS = Sentence("title.league", gettext_noop("League %(number)d"))
ALIAS_NUMBERS = range(1000, 10_000)
LAST_NUMBER = re.compile(r"\w+ ([0-9]{1,9})")


class GivenName(Message):
    """A template shows it in the reader's language by itself. In Python, put it into a sentence with `say`."""

    def __html__(self) -> str:
        return escape(say(self))


def given(name: str, made: Message | None) -> str:
    """The name, as a `GivenName` if it still is the one that the site made."""
    return GivenName(made, made.wording) if made and made == name else name


def numbered(name: str, sentence: Sentence, numbers: range = ALIAS_NUMBERS) -> str:
    """The same, for a word and a number."""
    found = LAST_NUMBER.fullmatch(name)
    return given(name, sentence(number=int(found[1]))) if found and int(found[1]) in numbers else name


def built_in_name(name: str) -> str:
    """Of a house bot, a boss or a guard."""
    return given(name, BOT_NAMES.get(name))


class MayHaveGivenName(models.Model):
    """A row whose `name` is loaded as a `GivenName`, if it is one."""

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        row = super().from_db(db, field_names, values)
        if "name" in field_names:
            row.__dict__["name"] = row.name_as_given()
        return row

    def name_as_given(self) -> str:
        raise NotImplementedError
