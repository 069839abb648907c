"""The one drawing of each card, which the PDF, the pages and the pictures all paint."""

from functools import cache
from typing import NamedTuple

from robots.engine import NUMBER_CARDS, Card
from robots.engine.words import branch_name
from robots.messages import ENGLISH, Language
from vision.deck.icons import icon
from vision.deck.lettering import Room, fitted, lettering
from vision.deck.shapes import (
    GREY,
    INK,
    LEAF_TINT,
    SUNSHINE_TINT,
    TEAL,
    VIOLET,
    VIOLET_TINT,
    WHITE,
    Drawing,
    Shape,
    box,
    disc,
    path,
    place,
)
from vision.deck.words import AFTER_SLOT, EMPTY_SLOT, QUESTION, caption
from vision.geometry import NUMBER, SLOT_OFFSET, SLOT_SIDE, STRIP_MARGIN, WIDE, CardFormat, card_format, strip_pattern

BLACK = "#000000"
"""Strips are pure black, which a colour printer prints with one ink and so keeps sharp."""
NUMBER_AT = (SLOT_OFFSET + 0.8, (WIDE.height - NUMBER.height) / 2)
"""Where a number card's corner lies on its card, with its strip just inside the slot."""
BRANCH_X = {"yes": 16.6, "no": 58.9, "then": 16.6}
"""The middle of each branch's tag."""
BRANCH_TINTS = {"yes": LEAF_TINT, "no": "#ffcdc0", "then": VIOLET_TINT}

LEFT_OF_SLOT, RIGHT_OF_SLOT = 16.7, 58.9

# Words keep clear of the white around the strip, the card's rim, a number card, and where the reader looks for icons.
BELOW_AN_ACTION = Room(11.3, 24.4, 31.7, 30.1)
BETWEEN_THE_TAGS = Room(22.2, 24.4, 53.2, 30.1)
BEFORE_THE_SLOT = Room(11.3, 1.6, 22.1, 6.8)
AFTER_THE_SLOT = Room(53.3, 1.6, 64.5, 7.6)
IN_THE_SLOT = Room(24.6, 8, 47.4, 24)


class Captions(NamedTuple):
    """All the words on one card. Drawings are cached by these, as Django's one `Language` is every language in turn."""

    name: str
    tags: tuple[str, ...]
    after_slot: str = ""
    in_slot: str = ""


def captions(card: Card, language: Language) -> Captions:
    name, tags = caption(card, language), tuple(branch_name(branch, language) for branch in card.branches)
    if card.takes_numbers:
        return Captions(name, tags, AFTER_SLOT[card](language), EMPTY_SLOT(language))
    return Captions(name if card.is_action else QUESTION(language) % {"card": name}, tags)


def digits(numbers: tuple[int, ...]) -> str:
    """What is printed on a number card: "1", "1,2" or "1-3"."""
    return ("," if len(numbers) == 2 else "-").join(map(str, sorted({numbers[0], numbers[-1]})))


def card_face(card: Card, language: Language = ENGLISH) -> Drawing:
    """The ink on a card, with its slot empty. It has no outline: on paper, that is where the scissors go."""
    return printed_face(card, (), language)


def printed_face(card: Card, numbers: tuple[int, ...], language: Language = ENGLISH) -> Drawing:
    """The same, but with any numbers printed where a number card would lie."""
    return _face(card, numbers, captions(card, language))


@cache
def _face(card: Card, numbers: tuple[int, ...], words: Captions) -> Drawing:
    shapes = [_strip(card.code, card_format(card.code))]
    if card.is_action:
        shapes += place(icon(card), 21.4, 13.2, 0.91)
        shapes += fitted(words.name, BELOW_AN_ACTION, 21.5, 27.7, 2.5 if " " in words.name else 2.8)
    elif card.takes_numbers:
        shapes += _around_slot(card, numbers, words)
    else:
        shapes += [*place(icon(card), 37.7, 12.4), *fitted(words.name, BETWEEN_THE_TAGS, 37.7, 27.4, 2.7)]
    for branch, tag in zip(card.branches, words.tags, strict=True):
        x = BRANCH_X[branch]
        shapes += [box(x - 5.2, 25, 10.4, 4.8, 2.4, BRANCH_TINTS[branch], None)]
        shapes += fitted(tag, Room(x - 3.9, 25.4, x + 3.9, 29.3), x, 27.4, 2.2 if branch == "then" else 2.7)
    return tuple(shapes)


def _empty_slot(words: str) -> Drawing:
    left, top = STRIP_MARGIN + SLOT_OFFSET, (WIDE.height - SLOT_SIDE) / 2
    return (
        box(left, top, SLOT_SIDE, SLOT_SIDE, 2, "#f3f3f8", GREY, 0.3),
        *fitted(words, IN_THE_SLOT, left + SLOT_SIDE / 2, 16, 2.6, GREY, pitch=4.8),
    )


def _around_slot(card: Card, numbers: tuple[int, ...], words: Captions) -> list[Shape]:
    """It reads as a sentence: ENEMY [1 2] AWAY?"""
    shapes = [
        *fitted(words.name, BEFORE_THE_SLOT, LEFT_OF_SLOT, 4.1, 2.4 if card is Card.ENEMY else 3),
        *place(icon(card), LEFT_OF_SLOT, 15.2, 0.89),
        *(place(number_face(numbers), *NUMBER_AT) if numbers else _empty_slot(words.in_slot)),
        *fitted(words.after_slot, AFTER_THE_SLOT, RIGHT_OF_SLOT, 4.1, 2.4),
    ]
    if card is Card.SET:
        return [*shapes, *place(_knot(), RIGHT_OF_SLOT, 15.2)]
    return [*shapes, lettering("?", RIGHT_OF_SLOT, 15, 9.5, VIOLET_TINT, weight=0.21)]


def _knot() -> Drawing:
    """A bow tied as a reminder."""
    loop = path("M0 0L-2.6 5M0 0C-6 -6 -6.4 3 0 0Z", VIOLET, VIOLET, 0.8)
    return loop, *place([loop], mirror=True), disc(0, 0, 1.3, INK, None)


@cache
def number_face(numbers: tuple[int, ...]) -> Drawing:
    """The ink on a number card. Its digits stay on one line: stacked, they could pass for a strip's bars."""
    if numbers not in NUMBER_CARDS:
        raise ValueError(f"There is no number card {numbers}.")
    middle = 19.9
    cell, left = 3.56, middle - 8.9
    return (
        _strip(NUMBER_CARDS.index(numbers), NUMBER),
        lettering(digits(numbers), middle, 10.8, (13.5, 8.4, 7.8)[min(len(numbers), 3) - 1], weight=0.19),
        box(left, 22.6, 5 * cell, cell, cell / 2, SUNSHINE_TINT, None),
        box(left + (numbers[0] - 1) * cell, 22.6, len(numbers) * cell, cell, cell / 2, TEAL, None),
        *(lettering(str(number), left + (number - 0.5) * cell, 24.4, 2, WHITE, weight=0.22) for number in numbers),
    )


def _strip(code: int, size: CardFormat) -> Shape:
    """Neighbouring dark modules are one bar, so that no hairline can show between them."""
    pattern = (0, *strip_pattern(code), 0)
    edges = [size.strip_top + at * size.module for at in range(len(pattern) - 1) if pattern[at] != pattern[at + 1]]
    left, right = STRIP_MARGIN, STRIP_MARGIN + size.strip_width
    bars = (f"M{left} {top}H{right}V{bottom}H{left}Z" for top, bottom in zip(edges[::2], edges[1::2], strict=True))
    return path("".join(bars), BLACK, None)


def _paper(size: CardFormat) -> Shape:
    return box(0, 0, size.width, size.height, 1.6, WHITE, GREY, 0.3)


def cut_number(numbers: tuple[int, ...]) -> Drawing:
    """A number card with its paper."""
    return _paper(NUMBER), *number_face(numbers)


def cut_card(card: Card, numbers: tuple[int, ...] = (), language: Language = ENGLISH) -> Drawing:
    """A card with its paper, which is the first shape, and with a number card on its slot if there are numbers."""
    return captioned_card(card, numbers, captions(card, language))


@cache
def captioned_card(card: Card, numbers: tuple[int, ...], words: Captions) -> Drawing:
    """`cut_card`, for a caller that caches by the words too."""
    if numbers and not card.takes_numbers:
        raise ValueError(f'"{card}" has no slot for a number card.')
    number_card = place(cut_number(numbers), *NUMBER_AT) if numbers else ()
    return _paper(card_format(card.code)), *_face(card, (), words), *number_card
