"""The card format: sizes in millimetres at 100% print scale, and the strip's pattern.

A card's own coordinates start at its top left corner, with x to the right and y down.
"""

from dataclasses import dataclass

MODULES = 13
DATA_MODULES = (4, 5, 6, 7)
"""Where the code's bits lie, lowest first."""
BLANK_NUMBER_CODE = 15

STRIP_MARGIN = 1.6
"""White paper left of the strip on our cards. Classic cards have little or none."""
QUIET_ZONE = 4.3
"""Blank paper right of the strip on our cards, where the reader measures how bright the paper is."""
SLOT_SIDE = 25.4
SLOT_OFFSET = 21.7
"""From the strip's left edge to the slot's. The slot is centred on the card's height. Classic cards have 27.8 to 30."""


@dataclass(frozen=True)
class CardFormat:
    """The size of one kind of card, and of its strip, which is centred on the card's height."""

    width: float
    height: float
    strip_width: float
    strip_height: float

    @property
    def module(self) -> float:
        return self.strip_height / MODULES

    @property
    def strip_top(self) -> float:
        return (self.height - self.strip_height) / 2


WIDE = CardFormat(65.6, 31.75, 5.46, 27.5)
"""Conditions and `set`."""
ACTION = CardFormat(32.8, 31.75, 5.46, 27.5)
NUMBER = CardFormat(30.1, 29.2, 5.0, 25.4)


def card_format(code: int) -> CardFormat:
    """The format of the action or condition card with this code."""
    return ACTION if code < 8 else WIDE


def strip_pattern(code: int) -> tuple[int, ...]:
    """The 13 modules from top to bottom, where 1 is dark."""
    if not 0 <= code <= 15:
        raise ValueError(f"A strip holds a code from 0 to 15, not {code}.")
    return (1, 0, 1, 0, *(code >> bit & 1 for bit in range(4)), 0, 0, 1, 0, 1)
