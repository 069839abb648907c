"""Card names as people type them."""

import re

from robots.engine import messages
from robots.engine.cards import Card
from robots.engine.program import ProgramError

_BY_LETTERS = {card.replace("-", ""): card for card in Card}
_OTHER_WORDS = {
    "shoot": Card.ATTACK,
    "fire": Card.ATTACK,
    "heal": Card.REST,
    "wait": Card.REST,
    "wall": Card.EDGE,
    "health": Card.LIFE,
    "random": Card.COIN,
    "move": Card.FORWARD,
    "back": Card.STEP_BACK,
    "backward": Card.STEP_BACK,
    "left": Card.TURN_LEFT,
    "right": Card.TURN_RIGHT,
}
_QUOTED_CHARACTERS = 30


def shortened(text: str) -> str:
    """A user's words, short and printable enough to stand in a message."""
    shown = "".join(c if c.isprintable() else "?" for c in text[:_QUOTED_CHARACTERS])
    return f"{shown}…" if len(text) > _QUOTED_CHARACTERS else shown


def names_a_card(words: str) -> bool:
    """Whether the letters are a card's name, with or without a branch before it."""
    return re.sub(r"^(yes|no|then)", "", re.sub(r"[\W\d_]", "", words.lower())) in _BY_LETTERS


def card_named(name: str) -> Card:
    letters = re.sub(r"[\s_-]", "", name[:100].lower())
    if letters in _BY_LETTERS:
        return _BY_LETTERS[letters]
    from difflib import get_close_matches

    known = _BY_LETTERS | _OTHER_WORDS
    if near := get_close_matches(letters, known, n=1, cutoff=0.65):
        raise ProgramError(messages.MISSPELT_CARD(typed=shortened(name), card=known[near[0]]))
    raise ProgramError(messages.UNKNOWN_CARD(typed=shortened(name), cards=list(Card)))
