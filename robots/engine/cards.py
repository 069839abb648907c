"""The 16 cards and the 15 number cards."""

from enum import StrEnum

RULES_VERSION = 1
"""Raised whenever a change could alter the odds of any duel, so that stored pairings are worked out again."""

NUMBER_CARDS: tuple[tuple[int, ...], ...] = tuple(
    tuple(range(first, first + length)) for length in range(1, 6) for first in range(1, 7 - length)
)
"""The numbers on each number card, by code: every unbroken run within 1 to 5, shortest first."""


class Card(StrEnum):
    """A card, named as in the text form. The members are in the order of their codes."""

    FORWARD = "forward"
    STEP_RIGHT = "step-right"
    STEP_LEFT = "step-left"
    STEP_BACK = "step-back"
    TURN_RIGHT = "turn-right"
    TURN_LEFT = "turn-left"
    REST = "rest"
    ATTACK = "attack"
    COIN = "coin"
    LIFE = "life"
    ENEMY = "enemy"
    EDGE = "edge"
    THREATENED = "threatened"
    FACE_TO_FACE = "face-to-face"
    SET = "set"
    IF = "if"

    @classmethod
    def from_code(cls, code: int) -> "Card":
        if not 0 <= code < len(_BY_CODE):
            raise ValueError(f"No card has the code {code}.")
        return _BY_CODE[code]

    @property
    def code(self) -> int:
        """The number in the card's strip."""
        return _CODES[self]

    @property
    def is_action(self) -> bool:
        return self in ACTIONS

    @property
    def takes_numbers(self) -> bool:
        return self in _WITH_NUMBERS

    @property
    def branches(self) -> tuple[str, ...]:
        """The names of the card's children, from left to right."""
        return _BRANCHES[self]


_BY_CODE = tuple(Card)
_CODES = {card: code for code, card in enumerate(_BY_CODE)}
_WITH_NUMBERS = frozenset({Card.LIFE, Card.ENEMY, Card.EDGE, Card.SET, Card.IF})
ACTIONS = _BY_CODE[:8]
_BRANCHES = {card: () if card in ACTIONS else ("then",) if card is Card.SET else ("yes", "no") for card in Card}
