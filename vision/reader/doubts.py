"""Reasons not to trust a card. A strip has no checksum, so everything else about the card has to agree with it."""

import numpy as np

from vision.geometry import BLANK_NUMBER_CODE
from vision.reader.bodies import FAR, bodies
from vision.reader.cards import LaidCard, Layout
from vision.reader.problems import Finding
from vision.reader.pyramid import Pyramid
from vision.reader.strips import FAINTEST_ICON
from vision.reader.tree import SMALL_CARD

WEAKEST_BAR, WORST_MISFIT = 0.25, 0.14
DEEPEST_PATCH, WIDEST_PAPER_GAP = 0.14, 0.2
BIG_CARD = 1.15


def card_doubts(pyramid: Pyramid, layout: Layout) -> list[Finding]:
    findings = [Finding("stray-number", card) for card in layout.stray_numbers]
    for card in layout.cards:
        if card.card.takes_numbers and not card.number:
            findings.append(Finding("missing-number", card))
        elif card.number and card.number.code == BLANK_NUMBER_CODE:
            findings.append(Finding("blank-number", card.number))
    narrow = _narrow(pyramid, layout.cards)
    for card in layout.everything:
        if code := card.turned or _strip_doubt(card) or ("odd-card" if card in narrow or _is_odd(card) else None):
            findings.append(Finding(code, card))
    return findings


def _strip_doubt(card: LaidCard) -> str | None:
    bars = card.side.bars
    if bars.patchiness > DEEPEST_PATCH or bars.paper_gap > WIDEST_PAPER_GAP:
        return "covered"
    if bars.weakest > WEAKEST_BAR or bars.misfit > WORST_MISFIT or (bars.middle[0] and bars.middle[-1]):
        return "unclear-strip"
    return None


def _is_odd(card: LaidCard) -> bool:
    if card.side.body.ink < FAINTEST_ICON and not (card.is_number and card.code == BLANK_NUMBER_CODE):
        return True
    return not card.is_number and not card.number and not SMALL_CARD < card.size < BIG_CARD


def _narrow(pyramid: Pyramid, cards: list[LaidCard]) -> list[LaidCard]:
    """Those that read as a wide card without a slot, but have no icon where it would be.

    That is how a number card looks when a finger hides the strip of the card beneath it.
    """
    wide = [card for card in cards if not card.card.is_action and not card.card.takes_numbers]
    beside = bodies(pyramid, np.array([card.frame for card in wide]), FAR)
    return [card for card, body in zip(wide, beside, strict=True) if body.ink < FAINTEST_ICON]
