"""Signs of pale ink or moiré in the cards that were found. Where none were, either may be the cause."""

import numpy as np

from vision.reader.cards import RIPPLED, LaidCard
from vision.reader.frames import CARD_HEIGHT, module_size
from vision.reader.pyramid import Pyramid

UNSEEN_INK, PALE, GOOD_TONER = 0.25, 0.45, 0.55
"""Contrasts of a strip."""
UNEVEN_TONER = 0.2
"""How much darker most strips of a pale print may be. Glare pales just a few."""
BLEACHED = 250
"""Grey level. On paper as bright as this, the light eats an icon's thin lines."""
DIM = 120
"""Grey level of paper. A screen makes its own light, and is brighter."""


def may_be_pale(pyramid: Pyramid, cards: list[LaidCard]) -> bool:
    if not cards:
        return not pyramid.is_filtered  # Strips that are seen to be pale show that it only seems so.
    strips = [card.side.bars for card in cards]
    lack = [(GOOD_TONER if bars.paper > BLEACHED else PALE) - bars.contrast for bars in strips]
    return bool(max(lack) > 0 and np.median(lack) > -UNEVEN_TONER)


def ink(pyramid: Pyramid, cards: list[LaidCard]) -> tuple[float, float]:
    """The contrast of the paler strips, and the biggest module in pixels. Without cards, the worst is assumed."""
    if not cards:
        return UNSEEN_INK, min(pyramid.size) / CARD_HEIGHT
    contrast = np.quantile([card.side.bars.contrast for card in cards], 0.25)
    return float(contrast), max(float(module_size(card.frame)) for card in cards)


def may_be_rippled(cards: list[LaidCard]) -> bool:
    if not cards:
        return True
    bars = [card.side.bars for card in cards]
    ripple = np.median([max(each.patchiness, each.shine, each.misfit - RIPPLED) for each in bars])
    return bool(ripple > RIPPLED and np.quantile([each.paper for each in bars], 0.9) > DIM)
