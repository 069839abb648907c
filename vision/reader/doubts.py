"""Reasons not to trust a card. A strip has no checksum, so everything else about the card has to agree with it."""

import numpy as np

from vision.geometry import BLANK_NUMBER_CODE
from vision.reader.bars import CLEAN
from vision.reader.cards import LEFT_EDGE, LaidCard, Layout
from vision.reader.frames import CARD_HEIGHT, Floats, box, offsets, point, steps
from vision.reader.oddities import BETTER_SIDE, ENOUGH_TO_COMPARE, POOR_LOOKS, is_odd
from vision.reader.problems import Finding, name_of
from vision.reader.pyramid import Pyramid
from vision.reader.strips import CLEAR_COST, FAINTEST_ICON, code_of

# These limits are set just beyond what 999 in 1,000 true cards reach, in generated scenes and retaken photos.
WEAKEST_BAR, WORST_MISFIT, MOST_FADING = 0.25, 0.14, 0.5
DEEPEST_PATCH, WIDEST_PAPER_GAP, BRIGHTEST_SHINE = 0.17, 0.2, 0.08
MOST_ROOM = 1.5
"""Among enough cards to compare, those limits can stretch by up to this factor."""
ANOTHER_CODE = ("weakest", "patchiness")
"""These flaws speak of a bar that was read as a gap. In a poor strip, they get no room."""
MOSTLY_OURS = 0.8
"""Among this share of our own cards, a poor strip without one of our faces is more likely misread than classic."""
DAZZLE = 0.05
"""A strip's fading. One that is as even as this is believed as much as its face, and the two are put to the player."""
EVEN_INK = 0.1
"""A strip's fading. Wide glare pales some bars by more, and a band of light or of moiré does not."""
ODD_FADING = 0.06
"""Beyond three times the usual strip's. Under generated moiré without glare, no strip of 75 scenes reached it."""
FAINT_PATCH = 0.04
"""A pale finger can be nearly as bright as paper. From this depth on, a patch's colour is looked at."""
DEEPEST_CORNER = 0.3
"""A shadow's corner may end beside the strip. A patch this pale can't pass for a bar, nor hide one unseen."""
TINT = 0.1
"""How far red minus blue, as a share of the brightness, may differ along a strip. Skin differs by 0.2 and more."""
COLOUR_NOISE = 13
"""Grey levels of red minus blue, in a dim photo."""
DARKER_THAN_INK = 1.1
"""As a share of the bars' darkness. The printer that made them made no such icon, so it is a cloth's pattern."""


def card_doubts(pyramid: Pyramid, layout: Layout) -> list[Finding]:
    findings = []
    on_turned_cards = {card.number for card in layout.cards if card.turned}
    for card in layout.everything:
        if card.turned and card in on_turned_cards:
            continue
        if card.turned:
            findings.append(Finding(card.turned, card))
        elif _is_cut(pyramid, card):
            findings.append(Finding("cut-card", card))
        elif _is_dazzled(card):
            continue
        elif card.misread is not None:
            words = {"card": name_of(card.misread), "other": name_of(card.face)}
            findings.append(Finding("wrong-icon", card, words=words))
        elif not card.icon_agrees and (_rests_on_its_face(card) or card.seen not in (None, card.face)):
            findings.append(Finding("odd-card", card))
        elif card.icon_agrees and card.seen != card.face:
            findings.append(Finding("stray-number", card))
        elif card.icon_agrees:
            continue
        elif code := _strip_doubt(pyramid, card, layout):
            findings.append(Finding(code, card))
        elif is_odd(pyramid, card, layout.cards):
            findings.append(Finding("odd-card", card))
    findings += [Finding("unclear-row", card) for card in _in_the_row_above(layout.cards)]
    if layout.mirrored and not _is_plainly_mirrored(layout.cards):
        findings += [Finding("unclear-direction", card) for card in layout.cards if card.card.is_action][:1]
    findings += [Finding("stray-number", card) for card in layout.stray_numbers]
    for card in layout.cards:
        if card.card.takes_numbers and not card.number:
            findings.append(Finding("missing-number", card))
        elif card.number and card.number.code == BLANK_NUMBER_CODE:
            findings.append(Finding("blank-number", card.number))
    return findings


def _rests_on_its_face(card: LaidCard) -> bool:
    return card.side.face is not None and not (card.side.bars.code(1) == card.code and card.side.bars.flaws < CLEAN)


def _in_the_row_above(cards: list[LaidCard]) -> list[LaidCard]:
    """Those whose top guard lies well inside a card above them, and so may be a piece of that card."""
    frames = np.array([card.frame for card in cards])
    u, v = np.moveaxis(offsets(frames, point(frames, 0, -5)), 2, 0)
    rights = np.array([[LEFT_EDGE + card.width] for card in cards])
    inside = np.asarray(((u > LEFT_EDGE) & (u < rights) & (v > 0) & (v < CARD_HEIGHT / 2 - 1)).any(axis=0))
    return [
        card
        for card, is_inside in zip(cards, inside.tolist(), strict=True)
        if is_inside and not (card.turned or card.icon_agrees)
    ]


def _is_plainly_mirrored(cards: list[LaidCard]) -> bool:
    witnesses = [card for card in cards if _shows_its_side(card)]
    witnesses += [card for card in cards if card.number and card.number.is_plain_to_see]  # In mirror writing.
    return sum(2 if card.card.is_action else 1 for card in witnesses) >= 2


def _shows_its_side(card: LaidCard) -> bool:
    """Pale wood can pass for paper with an icon. A top card that is upside down then makes the bot look mirrored."""
    if card.icon_agrees or card.side.icon > DARKER_THAN_INK:
        return card.icon_agrees
    if card.behind.cost > card.side.cost + BETTER_SIDE:
        return True
    return card.side.body.rim < FAINTEST_ICON and not card.behind.body.has_a_blank_rim


def _is_cut(pyramid: Pyramid, card: LaidCard) -> bool:
    """Whether the picture's edge runs through the strip. It may still read well, but more cards may lie beyond."""
    return not pyramid.holds(box(card.frame, -0.6, 0.6, 5.9))


def _is_dazzled(card: LaidCard) -> bool:
    """Whether glare explains a strip that contradicts the face: it takes bars away, and pales those beside them."""
    bars = card.side.bars
    wiped = card.misread is not None and code_of(card.misread) & card.code == code_of(card.misread)
    return wiped and card.is_plain_to_see and card.seen == card.face and max(bars.fading, 2 * bars.shine) > DAZZLE


def _strip_doubt(pyramid: Pyramid, card: LaidCard, layout: Layout) -> str | None:
    bars, everything = card.side.bars, layout.everything

    def exceeds(flaw: str, limit: float) -> bool:
        """A flaw that many strips share comes from the printer or a screen, and gets more room."""
        has_room = len(everything) >= ENOUGH_TO_COMPARE and (card.looks < CLEAR_COST or flaw not in ANOTHER_CODE)
        if (own := getattr(bars, flaw)) <= limit or own > MOST_ROOM * limit or not has_room:
            return bool(own > limit)
        return bool(own > limit / 2 + 1.5 * np.quantile([getattr(each.side.bars, flaw) for each in everything], 0.7))

    is_beside = bars.blot < FAINT_PATCH and bars.patchiness < DEEPEST_CORNER
    if exceeds("patchiness", DEEPEST_PATCH) and (not is_beside or is_tinted(pyramid, card)):
        return "unclear-strip" if pyramid.is_filtered else "covered"
    if bars.paper_gap > WIDEST_PAPER_GAP:
        return "covered" if is_tinted(pyramid, card) else "unclear-strip"
    if exceeds("weakest", WEAKEST_BAR) or exceeds("misfit", WORST_MISFIT):
        return "unclear-strip"
    if exceeds("fading", MOST_FADING) and bars.fading_in_gaps > 1 - WEAKEST_BAR:
        return "unclear-strip"
    shines = exceeds("shine", BRIGHTEST_SHINE) and (bars.spot > BRIGHTEST_SHINE / 2 or bars.fading > EVEN_INK)
    if (shines or bars.fading > ODD_FADING) and _has_glare(pyramid, card, layout, shines=shines):
        return "unclear-strip"
    among_ours = sum(each.icon_agrees for each in everything) >= max(MOSTLY_OURS * len(everything), 2)
    if among_ours and card.face and card.looks > POOR_LOOKS:
        return "unclear-strip"
    if bars.patchiness > FAINT_PATCH and is_tinted(pyramid, card):
        # Moiré tints many cards, and a hand a few.
        rippled = sum(np.ptp(tint) > max(TINT, noise) for tint, noise in (_tints(pyramid, each) for each in everything))
        tinted = sum(is_tinted(pyramid, each) for each in everything)
        return "covered" if tinted <= max(2, len(everything) / 5) and rippled <= max(2, len(everything) / 2) else None
    return None


def _has_glare(pyramid: Pyramid, card: LaidCard, layout: Layout, *, shines: bool) -> bool:
    """Moiré can hide a spot of glare, or pass for one. But it dims ink and paper alike, where glare pales the ink."""
    others = [each.side.bars for each in layout.everything if each is not card]
    if len(others) < 2 or not (pyramid.had_moire or layout.is_banded):
        return shines
    fading, in_gaps = np.median([(each.fading, each.fading_in_gaps) for each in others], axis=0)
    bars = card.side.bars
    if shines:
        return bool(bars.fading > 1.5 * fading + ODD_FADING / 6)
    return bool(bars.fading > 3 * fading + ODD_FADING and bars.fading_in_gaps > 3 * in_gaps + 2 * ODD_FADING)


def _tints(pyramid: Pyramid, card: LaidCard) -> tuple[Floats, float]:
    """Red minus blue along the strip, as a share of the brightness, and how much of that may be the camera's noise."""
    modules = pyramid.colours(card.frame, steps(-0.5, 2.5, 0.5), steps(-6, 6, 1)).mean(axis=1)
    red, _, blue = (modules[:-2] + modules[1:-1] + modules[2:]).T / 3
    return (red - blue) / ((red + blue) / 2 + 2), COLOUR_NOISE / (red.mean() + 2)


def is_tinted(pyramid: Pyramid, card: LaidCard) -> bool:
    """Whether the strip's middle is redder than both its ends. Light and shade differ in colour too, but one way."""
    tint, noise = _tints(pyramid, card)
    return bool(tint[3:-3].max() - max(tint[0], tint[-1]) > max(TINT, noise))
