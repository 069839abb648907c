"""Reasons not to trust a card. A strip has no checksum, so everything else about the card has to agree with it."""

import numpy as np

from robots.engine import Card
from vision.geometry import BLANK_NUMBER_CODE
from vision.reader.bodies import STEP, Body, bodies
from vision.reader.cards import SMALL_CARD, LaidCard, Layout
from vision.reader.frames import Floats, box, steps
from vision.reader.problems import Finding, name_of
from vision.reader.pyramid import Pyramid
from vision.reader.strips import FAINTEST_ICON

# These limits are set just beyond what 999 in 1,000 true cards reach, in generated scenes and retaken photos.
WEAKEST_BAR, WORST_MISFIT = 0.25, 0.14
DEEPEST_PATCH, WIDEST_PAPER_GAP, BRIGHTEST_SHINE = 0.17, 0.2, 0.08
BIG_CARD = 1.15
FAINT_PATCH = 0.04
"""A pale finger can be nearly as bright as paper. From this depth on, a patch's colour is looked at."""
TINT = 0.1
"""How far red minus blue, as a share of the brightness, may differ along a strip. Skin differs by 0.2 and more."""

COLOUR_NOISE = 13
"""Grey levels of red minus blue, in a dim photo."""
SURE_OF_SIZE = (8, 0.98)
"""Among this many cards, perspective can't make a number card look this big."""
HALF = 0.45
"""One part of an icon is at least this dark, as a share of the whole."""
CLOSE, FAR = steps(3, 7, STEP), steps(14.5, 21, STEP)
TELLING_PLACES = {Card.STEP_LEFT: CLOSE, Card.REST: CLOSE, Card.COIN: FAR, Card.THREATENED: FAR, Card.FACE_TO_FACE: FAR}
"""Modules right of the strip at which a card has some of its icon, and what could pose as that card has none.

Read from the wrong end, `coin` is `step-left` and `threatened` is `rest`. And when a finger hides a condition's strip,
its number card may read as one of the three wide cards that need no number.
"""


def card_doubts(pyramid: Pyramid, layout: Layout) -> list[Finding]:
    findings, count = [], len(layout.cards)
    for card in layout.everything:
        if card.turned:
            findings.append(Finding(card.turned, card))
        elif _is_cut(pyramid, card):
            findings.append(Finding("cut-card", card))
        elif card.misread is not None:
            words = {"read": name_of(card.misread), "seen": name_of(card.face)}
            findings.append(Finding("wrong-icon", card, words=words))
        elif not card.icon_agrees and (code := _strip_doubt(pyramid, card) or _body_doubt(pyramid, card, count)):
            findings.append(Finding(code, card))
    findings += [Finding("stray-number", card) for card in layout.stray_numbers]
    for card in layout.cards:
        if card.card.takes_numbers and not card.number:
            findings.append(Finding("missing-number", card))
        elif card.number and card.number.code == BLANK_NUMBER_CODE:
            findings.append(Finding("blank-number", card.number))
    return findings


def _is_cut(pyramid: Pyramid, card: LaidCard) -> bool:
    """Whether the picture's edge runs through the strip. It may still read well, but more cards may lie beyond."""
    corners = box(card.frame, -0.6, 0.6, 5.9)
    return bool((corners < 0).any() or (corners > pyramid.size).any())


def _strip_doubt(pyramid: Pyramid, card: LaidCard) -> str | None:
    bars = card.side.bars
    if bars.patchiness > DEEPEST_PATCH or bars.paper_gap > WIDEST_PAPER_GAP:
        return "covered"
    if bars.weakest > WEAKEST_BAR or bars.misfit > WORST_MISFIT or bars.shine > BRIGHTEST_SHINE:
        return "unclear-strip"
    if bars.patchiness > FAINT_PATCH and _is_tinted(pyramid, card):
        return "covered"
    return None


def _is_tinted(pyramid: Pyramid, card: LaidCard) -> bool:
    """Whether the strip's middle is redder than both its ends. Light and shade differ in colour too, but one way."""
    modules = pyramid.colours(card.frame, steps(-0.5, 2.5, 0.5), steps(-6, 6, 1)).mean(axis=1)
    red, _, blue = (modules[:-2] + modules[1:-1] + modules[2:]).T / 3
    tint = (red - blue) / ((red + blue) / 2 + 2)
    return bool(tint[3:-3].max() - max(tint[0], tint[-1]) > max(TINT, COLOUR_NOISE / (red.mean() + 2)))


def _body_doubt(pyramid: Pyramid, card: LaidCard, count: int) -> str | None:
    if card.face == ():
        return None
    if card.side.icon < FAINTEST_ICON:
        return "odd-card"
    if card.is_number or card.number:
        return None
    if not SMALL_CARD < card.size < BIG_CARD:
        return "odd-card"
    if count >= SURE_OF_SIZE[0] and card.size > SURE_OF_SIZE[1]:
        return None
    telling = TELLING_PLACES.get(card.card)
    if telling is not None and _beside(pyramid, card, telling).ink < HALF * card.side.body.ink:
        return "odd-card"
    if count == 1 and card.card in (Card.STEP_LEFT, Card.REST):  # No other card says which end of the strip is up.
        near, far = card.side.body, _beside(pyramid, card, FAR)
        if far.ink > HALF * near.ink and far.clear > 0.7 and abs(far.level / near.level - 1) < 0.25:
            return "odd-card"
    return None


def _beside(pyramid: Pyramid, card: LaidCard, us: Floats) -> Body:
    return bodies(pyramid, np.array([card.frame]), us)[0]
