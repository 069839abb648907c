"""Whether a card without one of our faces has the size and the ink that its strip calls for.

Mostly it is classic. Then the danger is a number card that passes for another card, or a card read from the wrong end.
"""

from dataclasses import replace

import numpy as np

from robots.engine import Card
from vision.geometry import BLANK_NUMBER_CODE
from vision.reader.bars import CLEAN
from vision.reader.bodies import DISC, NEAR, STEP, Body, bodies
from vision.reader.cards import SMALL_CARD, LaidCard
from vision.reader.frames import NUMBER_SCALE, Floats, box, steps
from vision.reader.pyramid import Pyramid
from vision.reader.strips import FAINTEST_ICON

ENOUGH_TO_COMPARE = 5
"""Cards."""
BIG_CARD = 1.15
SURE_OF_SIZE = (8, 0.98)
"""Among this many cards, perspective can't make a number card look this big."""
BETTER_SIDE, POOR_LOOKS = 0.3, 0.5
"""Costs. The second is too much for a bot so small that its grammar proves next to nothing."""
MOST_FORESHORTENED = 0.45
"""How far from square a camera at 40 degrees makes a module, with some to spare."""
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


def is_odd(pyramid: Pyramid, card: LaidCard, cards: list[LaidCard]) -> bool:
    count = len(cards)
    if card.face == ():
        return False
    if card.side.icon < FAINTEST_ICON and not (count >= ENOUGH_TO_COMPARE and _needs_no_icon(card)):
        return True
    if card.number:
        return _is_like_an_action(card.number, card)
    if card.is_number:
        return False
    if not SMALL_CARD < card.size < BIG_CARD and not _is_unlike_a_number(pyramid, card):
        return True
    if count >= SURE_OF_SIZE[0] and card.size > SURE_OF_SIZE[1]:
        return False
    return _may_be_an_impostor(pyramid, card, cards) or _is_too_poor(pyramid, card, count)


def _may_be_an_impostor(pyramid: Pyramid, card: LaidCard, cards: list[LaidCard]) -> bool:
    telling = TELLING_PLACES.get(card.card)
    if telling is not None and _beside(pyramid, card, telling).ink < HALF * _beside(pyramid, card, NEAR).ink:
        return True
    if telling is FAR and _has_digits(pyramid, card):
        return True
    if len(cards) == 1:
        return telling is CLOSE and _may_be_a_question(pyramid, card)
    return len(cards) < ENOUGH_TO_COMPARE and _is_the_only_bold_action(card, cards) and not pyramid.is_filtered


def _is_too_poor(pyramid: Pyramid, card: LaidCard, count: int) -> bool:
    """For a bot of one or two cards."""
    is_poor = card.looks > POOR_LOOKS
    if count == 1:
        return is_poor or not _can_stand_alone(pyramid, card)
    return count == 2 and is_poor and not (card.side.bars.flaws < CLEAN and _can_stand_alone(pyramid, card))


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
    if not pyramid.holds(box(card.frame, 0, 9, 4)):
        return False
    across, along = card.frame[1:, 0] + 1j * card.frame[1:, 1]
    square = min(abs(sign * 1j * across / along - 1) for sign in (1, -1)) < MOST_FORESHORTENED
    side = replace(card.side, body=_beside(pyramid, card, NEAR))
    thin = side.icon < DARKEST_CLASSIC_ICON or pyramid.is_filtered
    return bool(square and thin and side.body.has_a_blank_rim)


def _beside(pyramid: Pyramid, card: LaidCard, us: Floats) -> Body:
    return bodies(pyramid, np.array([card.frame]), us, DISC)[0]
