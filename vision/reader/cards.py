"""From strips to cards, for each way that the picture may lie: which side, which code, and what lies on which slot."""

import math
from dataclasses import dataclass, field

import numpy as np

from robots.engine import Card
from vision import geometry
from vision.reader.frames import (
    CARD_HEIGHT,
    MODULE_MM,
    NUMBER_SCALE,
    STRIP_WIDTH,
    Floats,
    box,
    flipped,
    module_size,
    offsets,
    point,
)
from vision.reader.strips import Side, Strip
from vision.reader.table import Table, fit_table, pointing_one_way

SIZES = (0.58, 1.4)
"""A strip outside these multiples of the usual size is not of this bot. Screenshots have number cards of 0.7."""
SIDEWAYS = math.radians(42)
TURNED_COST = 1.0
"""How much better the other side must look before a card counts as upside down."""
MIRROR_COST = 0.6
ON_SLOT = (5.5, 25.5, 6)
"""Modules from a card's strip to a strip that lies on it: least and most to the right, and most up or down."""
UPRIGHT_ON_SLOT = 18.5
"""A number card's strip lies about 11 modules along. Upside down, it lies at the slot's far end."""
CROOKED_SHAPE = 0.45
"""A frame whose shape on the table is this far from square is no strip."""


@dataclass(eq=False)
class LaidCard:
    """A card as it lies. Its frame runs to its own right and down, even if the card is turned."""

    frame: Floats
    side: Side
    code: int
    turned: str | None
    """The code of the problem, if it lies upside down or sideways."""
    strip: Strip
    number: "LaidCard | None" = None
    is_number: bool = False
    size: float = 1.0
    """Relative to the other cards, allowing for perspective."""

    @property
    def card(self) -> Card:
        return Card.from_code(self.code)

    @property
    def width(self) -> float:
        """In its own modules."""
        return (geometry.ACTION if self.is_number else geometry.card_format(self.code)).width / MODULE_MM

    @property
    def centre(self) -> Floats:
        return point(self.frame, (self.width - STRIP_WIDTH) / 2, 0)

    @property
    def outline(self) -> Floats:
        left = -STRIP_WIDTH / 2 - 0.4
        return box(self.frame, left, left + self.width, CARD_HEIGHT / 2)


@dataclass
class Layout:
    """The cards, if the picture lies one of the four ways."""

    table: Table
    cards: list[LaidCard]
    """Without the number cards, which hang on their cards or are stray."""
    stray_numbers: list[LaidCard] = field(default_factory=list)
    mirrored: bool = False

    @property
    def everything(self) -> list[LaidCard]:
        return [*self.cards, *(card.number for card in self.cards if card.number), *self.stray_numbers]

    @property
    def cost(self) -> float:
        """What speaks against this way, before the tree is looked at."""
        looks = sum(card.side.cost + TURNED_COST * bool(card.turned) for card in self.everything)
        empty_slots = sum(card.card.takes_numbers and not card.number for card in self.cards)
        return looks + empty_slots + len(self.stray_numbers) + MIRROR_COST * self.mirrored


def layouts(strips: list[Strip], longest_side: int) -> list[Layout]:
    """The four ways, the likeliest first. Empty if the strips agree on nothing."""
    trust = np.array([1 / (1 + strip.cost) ** 4 for strip in strips])
    frames, signs = pointing_one_way(np.array([strip.frame for strip in strips]), trust)
    core = _core(frames, trust)
    table = fit_table(frames[core], np.ones(core.sum()), trust[core] / trust[core].max(), longest_side)
    lying = table.frames(frames)
    across, along = (lying[:, axis, 0] + 1j * lying[:, axis, 1] for axis in (1, 2))
    fits = (np.abs(along) > SIZES[0]) & (np.abs(along) < SIZES[1]) & (np.abs(1j * across / along - 1) < CROOKED_SHAPE)
    upright = np.abs(np.angle(along / 1j)) < SIDEWAYS
    found = []
    for right, down in ((1, 1), (-1, -1), (-1, 1), (1, -1)):
        cards = [
            _laid(strips[index], right * int(signs[index]), down * int(signs[index]), upright=bool(upright[index]))
            for index in np.flatnonzero(fits).tolist()
            if upright[index] or strips[index].cost < 1
        ]
        if cards:
            found.append(_with_numbers(table.flipped(right, down), cards, mirrored=right != down))
    return sorted(found, key=lambda layout: layout.cost)


def _core(frames: Floats, trust: Floats) -> np.ndarray:
    """Which strips are like the one that most others are like, in size and direction."""
    along = frames[:, 2, 0] + 1j * frames[:, 2, 1]
    unlike = np.log(along / along[:, None])
    alike = (np.abs(unlike.real) < 0.5) & (np.abs(unlike.imag) < 0.7)
    return np.asarray(alike[((np.abs(unlike) < 0.3) @ trust).argmax()])


def _laid(strip: Strip, right: int, down: int, *, upright: bool) -> LaidCard:
    options = []
    for turn in (1, -1):
        side = strip.side(turn * right)
        code = side.bars.code(turn * down)
        cost = side.cost + TURNED_COST * (upright and turn < 0)
        if code is None:  # A bar where none can be: keep the bits, and leave the rest to the cost.
            code, cost = sum(bit << place for place, bit in enumerate(side.bars.middle[:: turn * down][:4])), cost + 10
        turned = "sideways" if not upright else "upside-down" if turn < 0 else None
        options.append((cost, LaidCard(flipped(strip.frame, turn * right, turn * down), side, code, turned, strip)))
    return min(options, key=lambda option: option[0])[1]


def _with_numbers(table: Table, cards: list[LaidCard], *, mirrored: bool) -> Layout:
    frames = np.array([card.frame for card in cards])
    lying = _squared(table.frames(frames))
    u, v = np.moveaxis(offsets(lying, lying[:, 0]), 2, 0)
    layout = Layout(table, [], mirrored=mirrored)
    # From the left, so that a number card is claimed before it can pose as a card with a slot of its own.
    for index in np.argsort(lying[:, 0, 0]).tolist():
        host = cards[index]
        if host.is_number or host.card.is_action:
            continue
        reach = ON_SLOT[1] if host.card.takes_numbers else UPRIGHT_ON_SLOT
        on_it = np.flatnonzero((u[index] > ON_SLOT[0]) & (u[index] < reach) & (np.abs(v[index]) < ON_SLOT[2]))
        for other in sorted(on_it.tolist(), key=lambda other: cards[other].strip.cost):
            guest = cards[other]
            if guest.is_number:
                continue
            guest.is_number = True
            if u[index, other] > UPRIGHT_ON_SLOT and not guest.turned:
                guest.turned = "upside-down"
            if host.card.takes_numbers and not host.number:
                host.number = guest
            elif not guest.number:
                layout.stray_numbers.append(guest)
    layout.cards = [card for card in cards if not card.is_number]
    return layout


def _squared(lying: Floats) -> Floats:
    """Frames on the table with their sides at right angles, going by the strip's length, which is measured best."""
    squared = lying.copy()
    squared[:, 1] = lying[:, 2, ::-1] * (1, -1)
    return squared


def settle(layout: Layout, longest_side: int) -> None:
    """Fit the table again, now that the number cards are known, and give each card its frame and size on it."""
    cards = layout.everything
    frames = np.array([card.frame for card in cards])
    sizes = np.array([NUMBER_SCALE if card.is_number else 1 for card in cards])
    trust = np.array([(0.3 if card.is_number else 1) / (1 + card.side.cost) ** 2 for card in cards])
    upright = np.array([not card.turned for card in cards])
    if upright.any():
        layout.table = fit_table(frames[upright], sizes[upright], trust[upright], longest_side)
    lying = layout.table.frames(frames)
    for card, frame, size in zip(
        cards, layout.table.frames_in_picture(_squared(lying)), module_size(lying), strict=True
    ):
        card.frame, card.size = frame, float(size)
