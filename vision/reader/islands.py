"""Which cards lie together. Lengths are modules on the table."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from vision.reader.cards import LEFT_EDGE, LaidCard
from vision.reader.frames import CARD_HEIGHT, Floats, offsets, point
from vision.reader.table import Table

APART = 1.1 * CARD_HEIGHT
"""A gap of 35 mm. The cards of the sample photos each have a neighbour within half of that."""
ALIGNED = 0.3
"""Radians between two cards that were laid to match."""
BENEATH = (3 * CARD_HEIGHT, 0.6 * CARD_HEIGHT, 2.2 * CARD_HEIGHT)
"""Where a card's first child lies, from strip to strip: at most this far aside, and between these depths."""
PRINTED = 0.5
"""Cards that lie edge to edge as exactly as this are still one sheet."""
PILED = 0.6 * CARD_HEIGHT
"""Between the middles of two cards, one of which covers much of the other."""
MOSTLY = 0.8
ROW_GAP_SHARE, UNLIKE_THE_REST = 0.6, 1.4
"""People leave more room between rows than within them. A gap stands out at this many times the next widest."""


@dataclass(eq=False)
class Island:
    """Cards with no wide gap between them: a bot or a part of one, a heap, a sheet, or one loose card."""

    table: Table
    everything: list[LaidCard]

    @property
    def cards(self) -> list[LaidCard]:
        return [card for card in self.everything if not card.is_number]

    @cached_property
    def _frames(self) -> Floats:
        return self.table.frames(np.array([card.frame for card in self.everything]))

    @cached_property
    def _aligned(self) -> np.ndarray:
        down = self._frames[:, 2] @ (1, 1j)
        return np.asarray(np.abs(np.angle(down / down[:, None])) < ALIGNED)

    @cached_property
    def _uncut(self) -> np.ndarray:
        """For each card, whether it still hangs on the one above or below it."""
        u, v = np.abs(np.moveaxis(offsets(self._frames, self._frames[:, 0]), 2, 0))
        return np.asarray(((u < PRINTED) & (np.abs(v - CARD_HEIGHT) < PRINTED)).any(axis=1))

    @property
    def is_a_sheet(self) -> bool:
        return bool(self._uncut.mean() >= MOSTLY)

    @property
    def uncut(self) -> list[LaidCard]:
        return list(compress(self.everything, self._uncut))

    @cached_property
    def parents(self) -> list[LaidCard]:
        """The questions that someone has laid a card beneath."""
        u, v = np.moveaxis(offsets(self._frames, self._frames[:, 0]), 2, 0)
        beneath = self._aligned & (np.abs(u) < BENEATH[0]) & (v > BENEATH[1]) & (v < BENEATH[2])
        laid = np.asarray(beneath.any(axis=1) & ~self._uncut)
        return [
            card
            for card, is_laid in zip(self.everything, laid.tolist(), strict=True)
            if is_laid and not card.is_number and card.card.branches
        ]

    @cached_property
    def is_tidy(self) -> bool:
        """Whether it looks laid out: its cards face one way, have their numbers, and don't lie on each other."""
        cards = np.array([not card.is_number for card in self.everything])
        piled = ((_nearest(spines_of(self.table, self.everything)) < PILED) & cards).sum(axis=1) > 1
        complete = cards & ~piled & np.array([card.is_complete for card in self.everything])
        loose_numbers = len(self.everything) - len(self.cards) - sum(bool(card.number) for card in self.cards)
        return bool((self._aligned @ complete.astype(int)).max() >= MOSTLY * (len(self.cards) + loose_numbers))

    @property
    def is_like_a_tree(self) -> bool:
        """Whether most of its questions have a card beneath them, as few in a heap or on a sheet have."""
        return len(self.parents) > max(1, sum(bool(card.card.branches) for card in self.cards) / 2)

    @property
    def holes(self) -> int:
        """How many more cards a tree would need."""
        return sum(len(card.card.branches) for card in self.cards) - len(self.cards) + 1

    @property
    def is_whole(self) -> bool:
        return self.holes == 0


def islands(table: Table, cards: list[LaidCard]) -> list[Island]:
    linked = _nearest(spines_of(table, cards)) < CARD_HEIGHT + APART
    labels = np.arange(len(cards))
    while ((lowest := np.where(linked, labels, len(cards)).min(axis=1)) != labels).any():
        labels = lowest
    return [Island(table, [cards[at] for at in np.flatnonzero(labels == label)]) for label in np.unique(labels)]


def _nearest(spines: np.ndarray) -> Floats:
    return np.asarray(np.abs(spines[:, None, :, None] - spines[None, :, None, :]).min(axis=(2, 3)))


def spines_of(table: Table, cards: list[LaidCard]) -> np.ndarray:
    """Complex points, of shape (cards, 3). However a card is turned, it reaches about half its height beyond them."""
    inset = CARD_HEIGHT / 2
    points = [
        [point(card.frame, LEFT_EDGE + u, 0) for u in (inset, card.width / 2, card.width - inset)] for card in cards
    ]
    return np.asarray(table.place(np.array(points)) @ (1, 1j))


def box_of(table: Table, cards: list[LaidCard]) -> Floats:
    """The top left and the bottom right corner of a box around the cards."""
    corners = table.place(np.concatenate([card.outline for card in cards]))
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def gaps_to(box: Floats, others: Floats) -> Floats:
    """Across and down, from a box to another, or to each of a stack."""
    return np.asarray(np.maximum(np.maximum(others[..., 0, :] - box[1], box[0] - others[..., 1, :]), 0))


def outlier(table: Table, cards: list[LaidCard]) -> LaidCard | None:
    """A card beyond a gap that is much wider than the bot's others. It may be a spare that happens to fill a hole.

    A box grows from the lowest card, by the nearest card each time. That spans the empty room in a wide tree.
    """
    corners = table.place(np.array([card.outline for card in cards]))
    boxes = np.stack([corners.min(axis=1), corners.max(axis=1)], axis=1)
    order, widths = [int(boxes[:, 1, 1].argmax())], [0.0]
    while len(order) < len(cards):
        box = np.array([boxes[order, 0].min(axis=0), boxes[order, 1].max(axis=0)])
        gaps = np.linalg.norm(gaps_to(box, boxes) * (1, ROW_GAP_SHARE), axis=1)
        gaps[order] = np.inf
        order.append(int(gaps.argmin()))
        widths.append(float(gaps.min()))
    at = int(np.argmax(widths))
    if widths[at] <= APART or widths[at] < UNLIKE_THE_REST * sorted(widths)[-2]:
        return None
    return cards[order[at if 2 * at >= len(cards) else at - 1]]
