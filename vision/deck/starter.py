"""The starter deck: one sheet, with the numbers already on the questions, and perhaps a team's mark on every card."""

from string import ascii_uppercase

from robots.engine import Card
from robots.messages import ENGLISH, Language
from vision.deck.faces import printed_face
from vision.deck.lettering import lettering
from vision.deck.shapes import (
    LEAF_TINT,
    SKY_TINT,
    SUNSHINE,
    TEAL_TINT,
    TOMATO_TINT,
    VIOLET_TINT,
    Drawing,
    Point,
    disc,
    place,
)
from vision.deck.sheets import CARDS_TOP, ROWS, cut_marks
from vision.geometry import WIDE, card_format

# Enough for any one mission of chapters 1 to 4. A column holds cards of one width, so every cut crosses the page.
QUESTIONS = (
    (Card.ENEMY, (1, 2, 3)),
    (Card.ENEMY, (1,)),
    (Card.EDGE, (1,)),
    (Card.EDGE, (2,)),
    (Card.EDGE, (1, 2)),
    (Card.LIFE, (1, 2, 3)),
    (Card.THREATENED, ()),
    (Card.FACE_TO_FACE, ()),
    (Card.COIN, ()),
    (Card.COIN, ()),
)
ACTION_COPIES = {
    Card.FORWARD: 4,
    Card.STEP_BACK: 1,
    Card.ATTACK: 3,
    Card.REST: 2,
    Card.TURN_LEFT: 3,
    Card.STEP_LEFT: 2,
    Card.TURN_RIGHT: 3,
    Card.STEP_RIGHT: 2,
}
CARDS: tuple[tuple[Card, tuple[int, ...]], ...] = (
    *QUESTIONS,
    *((card, ()) for card, count in ACTION_COPIES.items() for _ in range(count)),
)
"""Column by column."""

TEAM_LETTERS = ascii_uppercase
"""Letters tell teams apart in grey, and can't be taken for a question's numbers."""
MOST_TEAMS = len(TEAM_LETTERS)
TEAM_TINTS = (TEAL_TINT, TOMATO_TINT, SUNSHINE, VIOLET_TINT, LEAF_TINT, SKY_TINT)
MARK_RADIUS = 2.2


def corner(index: int) -> Point:
    """The top left corner of a card, within the printed area."""
    column, row = divmod(index, ROWS)
    return sum(card_format(card.code).width for card, _ in CARDS[: column * ROWS : ROWS]), CARDS_TOP + row * WIDE.height


def starter_cards(language: Language = ENGLISH) -> Drawing:
    xs = [corner(index)[0] for index in range(0, len(CARDS) + 1, ROWS)]
    ys = [CARDS_TOP + row * WIDE.height for row in range(ROWS + 1)]
    faces = (place(printed_face(*card, language), *corner(index)) for index, card in enumerate(CARDS))
    return *cut_marks(xs, ys), *(shape for face in faces for shape in face)


def team_mark(team: int) -> Drawing:
    """Centred on the origin. Teams count from 0."""
    tint = TEAM_TINTS[team % len(TEAM_TINTS)]
    return disc(0, 0, MARK_RADIUS, tint, None), lettering(TEAM_LETTERS[team], 0, 0, 2.3, weight=0.19)


def mark_place(card: Card) -> Point:
    """Blank paper at the card's right edge, far from any strip: the top corner, unless the face has taken it."""
    return card_format(card.code).width - 3.2, 22.0 if card.takes_numbers or card is Card.REST else 3.1


def team_marks(team: int) -> Drawing:
    mark = team_mark(team)
    return tuple(
        shape
        for index, (card, _) in enumerate(CARDS)
        for shape in place(place(mark, *mark_place(card)), *corner(index))
    )
