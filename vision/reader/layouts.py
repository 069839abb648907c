"""From strips to cards, for each way that the picture may lie: which side, which code, and what lies on which slot."""

import math

import numpy as np

from robots.engine import Card
from vision.reader.bars import BLURS
from vision.reader.cards import SMALL_CARD, LaidCard, Layout
from vision.reader.frames import NUMBER_SCALE, Floats, flipped, module_size, offsets
from vision.reader.phantoms import SUSPECT_COST, best_apart, intruders, overlaps
from vision.reader.strips import WORST_COST, Strip, ramp
from vision.reader.table import Table, fit_table, pointing_one_way

SIZES = (0.58, 1.5)
"""A strip outside these multiples of the usual size is not of this bot. Screenshots have number cards of 0.7."""
CROOKED = 0.45
"""Nor is one whose shape on the table is this far from square."""
DIMMEST = 0.14
"""Nor is one whose paper has less than this share of the usual light: that is the camera's noise on a black table."""
SIDEWAYS = math.radians(42)
ODD, ODDEST_TURNED = 0.7, 0.8
"""Costs. A strip may show poorly, or be unlike the others, or be turned. What is two of these is no card."""
BOLD_ICON = 0.25
"""As a share of the bars' darkness. Digits reach this even in a shadow, which can make their side look the worse."""
ON_SLOT = (5.5, 25, 31)
"""Modules from a card's strip to that of a number card on it: the least, the most, and the most if it is turned."""
OFF_CENTRE = 6
ENOUGH_FOR_A_LENS = 10
"""Cards. Among fewer, a lens could explain any size away."""
SMALLER = 0.97
"""A strip of less than this size, beside another, may be a number card's."""
TABLE_SHADE = 0.6
"""A side with less than this share of the other's light, and worse looks, is the table. Its grain is no icon."""
FAR_END, UPRIGHT_ON_SLOT = 18.3, 20
"""A number card's strip lies 8 to 17 modules along. From these on it is probably, and then surely, upside down."""


def layouts(strips: list[Strip], longest_side: int) -> list[Layout]:
    """The ways that the picture may lie, the likeliest first."""
    # Patterns and lettering give phantoms by the dozen, nearly all without a bar between their guards.
    trust = np.array([(1 if any(strip.positive.bars.middle) else 0.3) / (1 + strip.cost) ** 4 for strip in strips])
    frames, signs, core = pointing_one_way(np.array([strip.frame for strip in strips]), trust)
    table = _rough_table(frames[core], trust[core] / trust[core].max(), longest_side)
    lying = table.frames(frames)
    across, along = (lying[:, axis, 0] + 1j * lying[:, axis, 1] for axis in (1, 2))
    sizes, askew = np.abs(along), np.abs(np.angle(along / 1j))
    fits = np.flatnonzero((sizes > SIZES[0]) & (sizes < SIZES[1]) & (np.abs(1j * across / along - 1) < CROOKED))
    blurs = np.array([BLURS[1] if strip.best.face else strip.best.bars.blur for strip in strips])
    usual_blur = np.average(blurs[core], weights=trust[core])
    papers = np.array([strip.best.bars.paper for strip in strips])
    papers /= np.average(papers[core], weights=trust[core])
    fits = fits[papers[fits] > DIMMEST]
    oddness = [
        ramp(abs(math.log(sizes[index]) + 0.04), 0.08, 0.25)
        + ramp(papers[index], 2 * DIMMEST, DIMMEST)
        + 0.6 * ramp(blurs[index] - usual_blur, 0.12, 0.3)
        + 0.6 * ramp(min(askew[index], abs(askew[index] - math.pi / 2)), 0.2, 0.5)
        for index in fits
    ]
    clash = overlaps(frames[fits], np.array([strips[at].best.face is not None for at in fits], bool))
    found = []
    for right, down in ((1, 1), (-1, -1), (-1, 1), (1, -1)):
        cards = [
            _laid(strips[at], right * int(signs[at]), down * int(signs[at]), odd, upright=bool(askew[at] < SIDEWAYS))
            for at, odd in zip(fits, oddness, strict=True)
        ]
        likely = [index for index, card in enumerate(cards) if _is_likely(card)]
        apart = best_apart([cards[index].cost for index in likely], clash[np.ix_(likely, likely)])
        if apart:
            found.append(_layout(table.flipped(right, down), [cards[likely[at]] for at in apart], right != down))
    return sorted((layout for layout in found if layout.cards), key=lambda layout: layout.cost)


def _rough_table(frames: Floats, trust: Floats, longest_side: int) -> Table:
    """Among few cards, a number card's small size would pass for perspective. So guess which strips are those."""
    u, v = np.abs(np.moveaxis(offsets(frames, frames[:, 0]), 2, 0))
    sizes = module_size(frames)
    beside = (u > ON_SLOT[0]) & (u < ON_SLOT[1]) & (v < OFF_CENTRE) & (trust[:, None] > 0.2)
    small = (beside & (sizes < SMALL_CARD * sizes[:, None])).any(axis=0)
    return fit_table(frames, np.where(small, NUMBER_SCALE, 1), np.where(small, trust / 3, trust), longest_side)


def _laid(strip: Strip, right: int, down: int, oddness: float, *, upright: bool) -> LaidCard:
    """The strip as a card that lies like the others, or as one that is turned if that looks much better."""
    options = []
    for turn in (1, -1):
        side = strip.side(turn * right)
        code = side.code(turn * down)
        turned = "sideways" if not upright else "upside-down" if turn < 0 else None
        frame = flipped(strip.frame, turn * right, turn * down)
        odd, behind = math.inf if code is None else oddness, strip.side(-turn * right)
        options.append(LaidCard(frame, side, code or 0, turned, odd, behind, seen=side.face))
    card, other_way = sorted(options, key=lambda card: card.cost)
    if other_way.looks < card.looks and card.side.body.level < TABLE_SHADE * other_way.side.body.level:
        card, other_way = other_way, card
    if _is_likely(other_way) and (not card.turned or other_way.side.icon > BOLD_ICON):
        card.other_way = other_way
    return card


def _is_likely(card: LaidCard) -> bool:
    if card.turned:
        return card.looks < ODDEST_TURNED
    return card.looks < WORST_COST and card.oddness < (2 * ODD if card.side.cost < ODD else ODD)


def _layout(table: Table, cards: list[LaidCard], mirrored: bool) -> Layout:
    layout = Layout(table, [], mirrored=mirrored)
    cards = _uncrowded(table, cards)
    lay_numbers(layout, cards)
    if false := intruders(layout):
        lay_numbers(layout, [card for card in cards if card not in false])
    return layout


def _relative(table: Table, cards: list[LaidCard]) -> tuple[Floats, Floats, Floats]:
    """The cards' frames on the table, and for each the (u, v) of every card's strip: shape (cards, cards)."""
    lying = _squared(table.frames(np.array([card.frame for card in cards])))
    u, v = np.moveaxis(offsets(lying, lying[:, 0]), 2, 0)
    return lying, u, v


def _uncrowded(table: Table, cards: list[LaidCard]) -> list[LaidCard]:
    """On a white table, an upside-down card can borrow its neighbour's icon. But then it lies on that neighbour.

    An upside-down number card can borrow from the card beneath it, but its strip lies at the slot's far end.
    """
    lying, u, v = _relative(table, cards)
    sizes = module_size(lying)
    solid = np.array([card.cost < SUSPECT_COST for card in cards])
    reach = np.array([[ON_SLOT[0] if card.card.takes_numbers else 11] for card in cards])
    slots = np.array([[card.card.takes_numbers] for card in cards])
    level, smaller = np.abs(v) < OFF_CENTRE, sizes < SMALLER * sizes[:, None]
    crowded = np.asarray((solid & level & ~smaller & (u > 1) & (u < reach)).any(axis=1))
    # A number card at the slot's near end lies as its card does, and at the far end the other way.
    turned = np.array([[card.turned == "upside-down"] for card in cards])
    crowded &= np.array([not card.turned for card in cards])
    on_slot = slots & level & smaller & (u > ON_SLOT[0]) & (u < ON_SLOT[2])
    crowded |= (on_slot & (((u > FAR_END) != turned) != turned.T)).any(axis=0)
    return [(card.other_way if turn else None) or card for card, turn in zip(cards, crowded.tolist(), strict=True)]


def lay_numbers(layout: Layout, cards: list[LaidCard]) -> None:
    """Fill the layout with these cards, telling number cards from others by their lying on a slot."""
    cards = sorted(cards, key=lambda card: card.cost)
    lying, u, v = _relative(layout.table, cards)
    sizes = module_size(lying)
    reach = np.array([ON_SLOT[2] if card.turned else ON_SLOT[1] for card in cards])
    on_card = (u > ON_SLOT[0]) & (u < reach) & (np.abs(v) < OFF_CENTRE)
    laden = np.asarray((on_card & (u < UPRIGHT_ON_SLOT) & (sizes < SMALLER * sizes[:, None])).any(axis=1))
    for card, is_laden in zip(cards, laden.tolist(), strict=True):
        card.number, card.is_number, card.is_laden = None, False, is_laden
    layout.stray_numbers = []
    # The bigger of two strips that lie on each other's card is the card. Else go from the left, so that a number
    # card is claimed before it can pose as a card with a slot of its own.
    on_card &= ~(on_card.T & (sizes[None] > sizes[:, None]))
    turned = np.array([bool(card.turned) for card in cards])
    order = np.lexsort((lying[:, 0, 0] * np.where(turned, -1, 1), ~turned))
    for index in order[on_card[order].any(axis=1)].tolist():
        host = cards[index]
        if host.is_number or host.card.is_action or isinstance(host.seen, tuple):
            continue
        for other in np.flatnonzero(on_card[index]).tolist():
            guest = cards[other]
            too_far = u[index, other] > UPRIGHT_ON_SLOT and not host.card.takes_numbers
            no_number = guest.number or isinstance(guest.seen, Card) or sizes[other] > 1.08 * sizes[index]
            if guest.is_number or no_number or too_far:
                continue
            guest.is_number = True
            if host.card.takes_numbers and not host.number:
                host.number = guest
                if u[index, other] > UPRIGHT_ON_SLOT and not host.turned:
                    guest.turned = guest.turned or "upside-down"
            else:
                layout.stray_numbers.append(guest)
    loose = [card for card in cards if isinstance(card.seen, tuple) and not card.is_number]
    if len(loose) < sum(not card.is_number for card in cards):
        for card in loose:
            card.is_number = True
        layout.stray_numbers += loose
    layout.cards = [card for card in cards if not card.is_number]


def _squared(lying: Floats) -> Floats:
    """Frames on the table with their sides at right angles, going by the strip's length, which is measured best."""
    squared = lying.copy()
    squared[:, 1] = lying[:, 2, ::-1] * (1, -1)
    return squared


def settle(layout: Layout, size: tuple[int, int]) -> None:
    """Fit the table again, now that the number cards are known, and give each card its frame and size on it."""
    cards = layout.everything
    frames = np.array([card.frame for card in cards])
    sizes = np.array([NUMBER_SCALE if card.is_number else 1 for card in cards])
    trust = np.array([(0.3 if card.is_number else 1) / (1 + card.looks) ** 2 for card in cards])
    upright = np.array([not card.turned for card in cards])
    if upright.any():
        layout.table = fit_table(frames[upright], sizes[upright], trust[upright], max(size))
    lying = layout.table.frames(frames)
    squared = layout.table.frames_in_picture(_squared(lying))
    measured = module_size(lying)
    if len(cards) >= ENOUGH_FOR_A_LENS:
        measured = measured / _shrinking(frames, size, measured / sizes)
    for card, frame, own in zip(cards, squared, measured.tolist(), strict=True):
        card.frame, card.size = frame, own


def _shrinking(frames: Floats, picture: tuple[int, int], sizes: Floats) -> Floats:
    """A wide lens shrinks what lies near the picture's edge. This is by how much for each card, going by the others."""
    places = (frames[:, 0] - np.array(picture) / 2) / max(picture)
    outward = (places * frames[:, 2]).sum(axis=1) / module_size(frames)
    # A strip that points at the picture's middle shrinks three times as much as one that lies across.
    terms = np.column_stack([np.ones(len(places)), places, (places**2).sum(axis=1) + 2 * outward**2])
    usual = np.abs(sizes - 1) < 0.12
    weights = terms @ np.linalg.inv(terms[usual].T @ terms[usual] + 1e-3 * np.eye(4)) @ terms.T * usual
    own = np.diag(weights)
    return np.asarray(np.clip(1 + (weights @ (sizes - 1) - own * (sizes - 1)) / (1 - own), 0.9, 1))
