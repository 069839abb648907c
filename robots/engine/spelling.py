"""Card names as people type them."""

import re

from robots.engine import messages
from robots.engine.cards import Card
from robots.engine.program import ProgramError
from robots.engine.vocabulary import Vocabulary, bare_letters, english, every_language

NEAR, VERY_NEAR = 0.65, 0.8
"""How alike two words are, from 0 to 1. Among the words of all languages, some are near by chance."""
_QUOTED_CHARACTERS = 30


def shortened(text: str) -> str:
    """A user's words, short and printable enough to stand in a message."""
    shown = "".join(c if c.isprintable() else "?" for c in text[:_QUOTED_CHARACTERS])
    return f"{shown}…" if len(text) > _QUOTED_CHARACTERS else shown


def names_a_card(words: str) -> bool:
    """Whether the letters are a card's name, with or without a branch before it."""
    letters, known = bare_letters(re.sub(r"[\W\d_]", "", words)), every_language()
    return any(letters.removeprefix(branch) in known.cards for branch in ("", *known.branches))


def card_named(name: str, known: Vocabulary) -> Card:
    """In the text form."""
    if card := known.card(name):
        return card
    if meant := _meant(name, known):
        raise ProgramError(messages.MISSPELT_CARD(typed=shortened(name), card=meant))
    raise ProgramError(messages.UNKNOWN_CARD(typed=shortened(name), cards=list(Card)))


def card_in_json(name: str) -> Card:
    """JSON has the English names, whoever reads it."""
    if card := english().card(name):
        return card
    if meant := _meant(name, every_language()):
        raise ProgramError(messages.MISSPELT_NAME(typed=shortened(name), card=every_language().card(meant)))
    raise ProgramError(messages.UNKNOWN_NAME(typed=shortened(name), cards=list(Card)))


def _meant(typed: str, known: Vocabulary) -> str | None:
    """The name of the likeliest card: in the language that was typed if that is plain, and otherwise in English."""
    from difflib import SequenceMatcher

    letters = bare_letters(typed)
    nearness = {word: SequenceMatcher(None, word, letters).ratio() for word in known.suggestions}
    nearest = max(nearness, key=nearness.__getitem__)  # English comes first, and so wins a tie.
    if nearness[nearest] >= VERY_NEAR:
        return known.suggestions[nearest]
    in_english = max(english().suggestions, key=nearness.__getitem__)
    if nearness[in_english] >= NEAR:
        return known.suggestions[in_english]
    return known.card(known.suggestions[nearest]) if nearness[nearest] >= NEAR else None
