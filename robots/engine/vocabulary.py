"""The words of the text form in one language or in all, by each way to type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import product

from robots import languages
from robots.engine.cards import Card
from robots.engine.words import BRANCHES, CARDS, OTHER_WORDS, card_label
from robots.messages import ENGLISH, Language

_SPELT_OUT = {"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"}
"""What people type for these where a keyboard lacks them, if not the bare letter."""
_BARE = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ı": "i"})
_NO_LETTERS = re.compile(r"[\s_'’\u0300-\u036f-]")
_LONGEST = 100


def bare_letters(typed: str) -> str:
    """In small letters, without accents, gaps or hyphens."""
    return _NO_LETTERS.sub("", unicodedata.normalize("NFKD", typed[:_LONGEST].casefold())).translate(_BARE)


def spellings(word: str) -> set[str]:
    """The `bare_letters` of each way to type a word: "zurück" is also "zuruck" and "zurueck"."""
    ways = ({letter, _SPELT_OUT.get(letter, letter)} for letter in unicodedata.normalize("NFC", word.lower()))
    return {bare_letters("".join(letters)) for letters in product(*ways)}


class Vocabulary:
    """Its tables are keyed by `bare_letters`. Of two languages that use one word, the earlier has it."""

    def __init__(self, spoken: Iterable[Language]) -> None:
        self.cards: dict[str, Card] = {}
        self.branches: dict[str, str] = {}
        self.suggestions: dict[str, str] = {}
        """For a card's name or another word for it, its name in the same language."""
        for language in spoken:
            for card in Card:
                name = CARDS[card](language)
                others = OTHER_WORDS[card](language).split(",") if card in OTHER_WORDS else []
                self.cards = dict.fromkeys(spellings(name), card) | self.cards
                for letters in sorted({letters for word in (name, *others) for letters in spellings(word)}):
                    self.suggestions.setdefault(letters, name)
            for branch, word_for in BRANCHES.items():
                self.branches = dict.fromkeys(spellings(word_for(language)), branch) | self.branches

    def card(self, typed: str) -> Card | None:
        return self.cards.get(bare_letters(typed))

    def branch(self, typed: str) -> str | None:
        return self.branches.get(bare_letters(typed))


@cache
def english() -> Vocabulary:
    return Vocabulary([ENGLISH])


@cache
def every_language() -> Vocabulary:
    """It loads every catalogue, so try `english` first."""
    return Vocabulary(map(languages.language, languages.codes()))


def suggested(name: str, language: Language) -> str:
    """A card's name in any language, for a reader. English is what one gets without choosing, so there it stays."""
    card = english().card(name) or every_language().card(name)
    return name if card is None or card_label(card, language) == card else card_label(card, language)
