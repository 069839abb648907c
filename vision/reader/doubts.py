"""Reasons not to trust a card. A strip has no checksum, so everything else about the card has to agree with it."""

from dataclasses import replace

import numpy as np

from robots.engine import Card
from vision.geometry import BLANK_NUMBER_CODE
from vision.reader.bars import CLEAN
from vision.reader.bodies import DISC, NEAR, STEP, Body, bodies
from vision.reader.cards import LEFT_EDGE, SMALL_CARD, LaidCard, Layout
from vision.reader.frames import CARD_HEIGHT, NUMBER_SCALE, Floats, box, offsets, point, steps
from vision.reader.problems import Finding, name_of
from vision.reader.pyramid import Pyramid
from vision.reader.strips import CLEAR_COST, FAINTEST_ICON, code_of

# These limits are set just beyond what 999 in 1,000 true cards reach, in generated scenes and retaken photos.
WEAKEST_BAR, WORST_MISFIT, MOST_FADING = 0.25, 0.14, 0.5
DEEPEST_PATCH, WIDEST_PAPER_GAP, BRIGHTEST_SHINE = 0.17, 0.2, 0.08
MOST_ROOM, ENOUGH_TO_COMPARE = 1.5, 5
"""Among at least this many cards, those limits can stretch by up to this factor."""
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
BIG_CARD = 1.15
FAINT_PATCH = 0.04
"""A pale finger can be nearly as bright as paper. From this depth on, a patch's colour is looked at."""
DEEPEST_CORNER = 0.3
"""A shadow's corner may end beside the strip. A patch this pale can't pass for a bar, nor hide one unseen."""
TINT = 0.1
"""How far red minus blue, as a share of the brightness, may differ along a strip. Skin differs by 0.2 and more."""

COLOUR_NOISE = 13
"""Grey levels of red minus blue, in a dim photo."""
SURE_OF_SIZE = (8, 0.98)
"""Among this many cards, perspective can't make a number card look this big."""
BETTER_SIDE, POOR_LOOKS = 0.3, 0.5
"""Costs. The second is too much for a bot so small that its grammar proves next to nothing."""
MOST_FORESHORTENED = 0.45
"""How far from square a camera at 40 degrees makes a module, with some to spare."""
DARKER_THAN_INK = 1.1
"""As a share of the bars' darkness. The printer that made them made no such icon, so it is a cloth's pattern."""
DARKEST_CLASSIC_ICON = 0.5
"""The outlines on classic action cards reach about 0.4 of the bars' darkness."""
THIN_LINES, PALEST_DIGITS = 0.28, 0.33
"""In generated scenes, 9 in 10 classic actions stay under 0.25, and the number cards with their codes reach 0.41."""
BOLDER = 1.5
"""Digits against the thin lines in the same picture."""
SMALLEST_IN_A_LENS, FLAWLESS = 0.78, 0.15
"""The size of a card in a wide lens's corner, and the most that its strip may then cost."""
HALF, NEARLY_ALL = 0.45, 0.8
"""One part of an icon is at least this dark, as a share of the whole: in any light, and mostly."""
CLOSE, FAR, RIGHT_END = steps(4, 7.3, STEP), steps(14.5, 21, STEP), steps(24, 27.5, STEP)
TELLING_PLACES = {Card.STEP_LEFT: CLOSE, Card.REST: CLOSE, Card.COIN: FAR, Card.THREATENED: FAR, Card.FACE_TO_FACE: FAR}
"""Modules right of the strip at which a card has some of its icon, and what could pose as that card has none.

Read from the wrong end, `coin` is `step-left` and `threatened` is `rest`. And when a finger hides a condition's strip,
its number card may read as one of the three wide cards that need no number.
"""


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
        elif not card.icon_agrees and (
            code := _strip_doubt(pyramid, card, layout) or _body_doubt(pyramid, card, layout.cards)
        ):
            findings.append(Finding(code, card))
    findings += [Finding("unclear-row", card) for card in _in_the_row_above(layout.cards)]
    witnesses = [card for card in layout.cards if _shows_its_side(card)]
    witnesses += [card for card in layout.cards if card.number and card.number.is_plain_to_see]  # In mirror writing.
    if layout.mirrored and sum(2 if card.card.is_action else 1 for card in witnesses) < 2:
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


def _shows_its_side(card: LaidCard) -> bool:
    """Pale wood can pass for paper with an icon. A top card that is upside down then makes the bot look mirrored."""
    if card.icon_agrees or card.side.icon > DARKER_THAN_INK:
        return card.icon_agrees
    if card.behind.cost > card.side.cost + BETTER_SIDE:
        return True
    return card.side.body.rim < FAINTEST_ICON and not card.behind.body.has_a_blank_rim


def _is_cut(pyramid: Pyramid, card: LaidCard) -> bool:
    """Whether the picture's edge runs through the strip. It may still read well, but more cards may lie beyond."""
    return _is_outside(pyramid, box(card.frame, -0.6, 0.6, 5.9))


def _is_outside(pyramid: Pyramid, corners: Floats) -> bool:
    return bool((corners < 0).any() or (corners > pyramid.size).any())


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


def _body_doubt(pyramid: Pyramid, card: LaidCard, cards: list[LaidCard]) -> str | None:
    count = len(cards)
    if card.face == ():
        return None
    if card.side.icon < FAINTEST_ICON and not (count >= ENOUGH_TO_COMPARE and _needs_no_icon(card)):
        return "odd-card"
    if card.number and _is_like_an_action(card.number, card):
        return "odd-card"
    if card.is_number or card.number:
        return None
    if not SMALL_CARD < card.size < BIG_CARD and not _is_unlike_a_number(pyramid, card):
        return "odd-card"
    if count >= SURE_OF_SIZE[0] and card.size > SURE_OF_SIZE[1]:
        return None
    telling = TELLING_PLACES.get(card.card)
    if telling is not None and _beside(pyramid, card, telling).ink < HALF * _beside(pyramid, card, NEAR).ink:
        return "odd-card"
    if telling is FAR and _has_digits(pyramid, card):
        return "odd-card"
    if 1 < count < ENOUGH_TO_COMPARE and _is_the_only_bold_action(card, cards) and not pyramid.is_filtered:
        return "odd-card"
    is_poor = card.looks > POOR_LOOKS
    if count == 1 and (is_poor or not _can_stand_alone(pyramid, card)):
        return "odd-card"
    if count == 2 and is_poor and not (card.side.bars.flaws < CLEAN and _can_stand_alone(pyramid, card)):
        return "odd-card"
    if count == 1 and card.card in (Card.STEP_LEFT, Card.REST) and _may_be_a_question(pyramid, card):
        return "odd-card"
    return None


def _is_like_an_action(number: LaidCard, question: LaidCard) -> bool:
    """Full size, with thin lines. Beside a question that is upside down, an action seems to lie on the slot."""
    own, other = (np.linalg.norm(card.frame[2]) for card in (number, question))
    return bool(own > SURE_OF_SIZE[1] * other and number.side.icon < THIN_LINES and not number.icon_agrees)


def _is_the_only_bold_action(card: LaidCard, cards: list[LaidCard]) -> bool:
    """Among classic cards, it may then be a number card, whose small size so few cards put down to perspective."""
    if not card.card.is_action or any(each.icon_agrees for each in cards):
        return False
    others = [each.side.icon for each in cards if each is not card and each.card.is_action]
    return card.side.icon > max(PALEST_DIGITS, BOLDER * max(others, default=0))


def _has_digits(pyramid: Pyramid, card: LaidCard) -> bool:
    """Bold ones close to the strip, where a question is blank. A cloth beyond a number card can pass for an icon.

    They lie behind the strip if the number card is upside down, and its question's icon has taken their place.
    """
    close = _beside(pyramid, card, CLOSE)
    if card.behind.cost < FLAWLESS and card.behind.icon > PALEST_DIGITS and close.ink > HALF * card.side.body.ink:
        return True
    is_bold = card.side.icon > PALEST_DIGITS and close.ink > NEARLY_ALL * card.side.body.ink
    return is_bold and close.rim < FAINTEST_ICON


def _may_be_a_question(pyramid: Pyramid, card: LaidCard) -> bool:
    """No other card says which end of a lone strip is up. So is there more of an icon where an action has ended?

    A cloth's pattern is none, if the card has the whole of an action's icon where a question is blank.
    """
    near, far = _beside(pyramid, card, NEAR), _beside(pyramid, card, FAR)
    if far.ink <= HALF * near.ink or not far.has_a_blank_rim or far.clear <= 0.7:
        return False
    return near.rim >= FAINTEST_ICON or _beside(pyramid, card, CLOSE).ink <= NEARLY_ALL * near.ink


def _needs_no_icon(card: LaidCard) -> bool:
    """Bright light can bleach one away. It would tell a card from a phantom or a blank number, and show its side."""
    shows_its_side = bool(card.number) or card.behind.cost > card.side.cost + BETTER_SIDE
    return 0 < card.code < BLANK_NUMBER_CODE and not card.is_number and shows_its_side


def _is_unlike_a_number(pyramid: Pyramid, card: LaidCard) -> bool:
    """For a card that seems a little small: whether it has thin lines and no bold digits, or a question's width."""
    is_flawless = card.side.cost < FLAWLESS
    if not (SMALLEST_IN_A_LENS if is_flawless else NUMBER_SCALE - 0.04) < card.size < BIG_CARD:
        return False
    if is_flawless and card.side.icon < THIN_LINES:
        return True
    if card.card.is_action:
        return card.size > NUMBER_SCALE + 0.01 and card.side.icon < PALEST_DIGITS
    near, far = card.side.body, _beside(pyramid, card, FAR)
    end = _beside(pyramid, card, RIGHT_END / max(card.size, NUMBER_SCALE))
    return far.ink > 0.7 * near.ink and end.ink < HALF * near.ink and abs(end.level / near.level - 1) < 0.15


def _can_stand_alone(pyramid: Pyramid, card: LaidCard) -> bool:
    """No grammar vouches for a single card, so it must look just like a classic one: thin lines amid blank paper."""
    if _is_outside(pyramid, box(card.frame, 0, 9, 4)):
        return False
    across, along = card.frame[1:, 0] + 1j * card.frame[1:, 1]
    square = min(abs(sign * 1j * across / along - 1) for sign in (1, -1)) < MOST_FORESHORTENED
    side = replace(card.side, body=_beside(pyramid, card, NEAR))
    thin = side.icon < DARKEST_CLASSIC_ICON or pyramid.is_filtered
    return bool(square and thin and side.body.has_a_blank_rim)


def _beside(pyramid: Pyramid, card: LaidCard, us: Floats) -> Body:
    return bodies(pyramid, np.array([card.frame]), us, DISC)[0]
