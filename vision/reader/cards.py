"""A card as it lies on the table, and all the cards of a picture together."""

from dataclasses import dataclass, field
from statistics import median

import cv2
import numpy as np

from robots.engine import NUMBER_CARDS, Card
from vision import geometry
from vision.reader.frames import CARD_HEIGHT, MODULE_MM, STRIP_WIDTH, Floats, box, point
from vision.reader.strips import WORST_COST, Face, Side, code_of
from vision.reader.table import Table

TURNED_COST = 1.0
"""How much better the other side must look before a card counts as upside down."""
MIRROR_COST = 0.6
SMALL_CARD = 0.955
"""Halfway between a card's size and a number card's."""
RIPPLED = 0.04
"""The usual strip's patchiness. Moiré gives more than this, and so does the camera's noise in dim light."""
LEFT_EDGE = -STRIP_WIDTH / 2 - 0.4
"""Modules from the strip's centre: between the two decks' margins."""


def differ_by_ink(code: int, other: int) -> bool:
    """Whether wiped or smudged bars turn one into the other. A strip read from the wrong end has moved bars."""
    return code & other in (code, other)


@dataclass(eq=False)
class LaidCard:
    """Its frame runs to its own right and down, even if the card is turned."""

    frame: Floats
    side: Side
    code: int
    turned: str | None
    """The code of the problem, if it lies upside down or sideways."""
    oddness: float
    """Like a side's cost, for being unlike the other cards."""
    behind: Side
    """The strip's other side."""
    number: "LaidCard | None" = None
    is_number: bool = False
    size: float = 1.0
    """Relative to the other cards, allowing for perspective."""
    is_laden: bool = False
    """Whether a smaller strip lies where a slot would be."""
    other_way: "LaidCard | None" = None
    """The same strip as a card that is turned by half a circle, if it could be that too."""
    seen: Face | None = None
    """Which of our faces it has, if any."""
    icon_agrees: bool = False
    is_plain_to_see: bool = False
    """Whether its face alone would be enough."""
    misread: Face | None = None
    """What the strip said, where the icon says something else."""

    @property
    def is_complete(self) -> bool:
        return bool(self.number) or not self.card.takes_numbers

    @property
    def is_like_a_number(self) -> bool:
        return self.size < SMALL_CARD and not (self.number or self.seen)

    @property
    def has_a_wrong_bar(self) -> bool:
        return self.misread is not None and differ_by_ink(code_of(self.misread), self.code)

    @property
    def looks(self) -> float:
        """0 for a perfect card, whichever way it lies."""
        return self.side.cost + self.oddness

    @property
    def cost(self) -> float:
        return self.looks + TURNED_COST * bool(self.turned)

    @property
    def card(self) -> Card:
        return Card.from_code(self.code)

    @property
    def face(self) -> Face:
        return (*NUMBER_CARDS, ())[self.code] if self.is_number else self.card

    @property
    def width(self) -> float:
        """In its own modules, in which a number card is as wide as an action card."""
        return (geometry.ACTION if self.is_number else geometry.card_format(self.code)).width / MODULE_MM

    @property
    def centre(self) -> Floats:
        return point(self.frame, LEFT_EDGE + self.width / 2, 0)

    @property
    def outline(self) -> Floats:
        return box(self.frame, LEFT_EDGE, LEFT_EDGE + self.width, CARD_HEIGHT / 2)


def outline_of(cards: list[LaidCard]) -> Floats:
    """One line around them all."""
    corners = np.concatenate([card.outline for card in cards]).astype(np.float32)
    return np.asarray(cv2.convexHull(corners)[:, 0], float)


@dataclass
class Layout:
    """The cards, if the picture lies one of the four ways: upright or upside down, and mirrored or not."""

    table: Table
    cards: list[LaidCard]
    """Without the number cards, which hang on their cards or are stray."""
    stray_numbers: list[LaidCard] = field(default_factory=list)
    mirrored: bool = False

    @property
    def everything(self) -> list[LaidCard]:
        return [*self.cards, *(card.number for card in self.cards if card.number), *self.stray_numbers]

    @property
    def is_banded(self) -> bool:
        """Whether the light ripples on the cards' own paper."""
        return median(max(card.side.bars.patchiness, card.side.bars.shine) for card in self.everything) > RIPPLED

    @property
    def cost(self) -> float:
        """Lower for a likelier way, before the tree is looked at. Each card that it explains speaks for it."""
        looks = sum(min(card.cost - WORST_COST, 0) for card in self.everything)
        empty_slots = sum(card.card.takes_numbers and not card.number for card in self.cards)
        return looks + empty_slots + len(self.stray_numbers) + MIRROR_COST * self.mirrored
