"""Which cards the printed deck has, and where each lies on its sheet."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from robots.engine import NUMBER_CARDS, Card
from robots.messages import ENGLISH, Language
from vision.deck import words
from vision.deck.faces import card_face, number_face
from vision.deck.shapes import GREY, INK, Drawing, path, place
from vision.geometry import ACTION, NUMBER, WIDE, CardFormat

Printed = Card | tuple[int, ...]
"""A card, or a number card's numbers."""

PAPERS = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}
"""Landscape, in millimetres."""
AREA = (262.4, 180.0)
"""What we print on, centred on a landscape page. It leaves 8.5 mm of margin on both A4 and Letter."""
CARDS_TOP = 17.0
ROWS = 5

# Each of these fills whole sheets, and is enough for any one house bot or boss.
CONDITION_COPIES = {
    Card.ENEMY: 7,
    Card.EDGE: 7,
    Card.LIFE: 5,
    Card.COIN: 5,
    Card.THREATENED: 4,
    Card.FACE_TO_FACE: 4,
    Card.SET: 4,
    Card.IF: 4,
}
ACTION_COPIES = {
    Card.FORWARD: 7,
    Card.ATTACK: 7,
    Card.TURN_LEFT: 5,
    Card.TURN_RIGHT: 5,
    Card.STEP_LEFT: 4,
    Card.STEP_RIGHT: 4,
    Card.STEP_BACK: 4,
    Card.REST: 4,
}
NUMBER_COPIES = dict.fromkeys(NUMBER_CARDS, 2) | {(1,): 6, (2,): 4, (3,): 3, (4,): 3, (1, 2): 3, (1, 2, 3): 3}


@dataclass(frozen=True)
class Sheet:
    """One page of cards of one size, edge to edge so that one cut serves two cards."""

    title: Callable[[Language], str]
    size: CardFormat
    cards: tuple[Printed, ...]

    @property
    def columns(self) -> int:
        return int(AREA[0] / self.size.width + 0.01)

    def corner(self, index: int) -> tuple[float, float]:
        """The top left corner of a card, within the printed area."""
        row, column = divmod(index, self.columns)
        left = (AREA[0] - self.columns * self.size.width) / 2
        return left + column * self.size.width, CARDS_TOP + row * self.size.height

    def drawing(self, language: Language = ENGLISH) -> Drawing:
        faces = (card_face(card, language) if isinstance(card, Card) else number_face(card) for card in self.cards)
        return *self._cut_marks(), *(shape for at, face in enumerate(faces) for shape in place(face, *self.corner(at)))

    def _cut_marks(self) -> Drawing:
        left, top = self.corner(0)
        xs = [left + column * self.size.width for column in range(self.columns + 1)]
        ys = [top + row * self.size.height for row in range(-(-len(self.cards) // self.columns) + 1)]
        return cut_marks(xs, ys)


def cut_marks(xs: list[float], ys: list[float]) -> Drawing:
    """Dark marks in the margin for a trimmer, and lines for scissors that are too faint to disturb a reader."""
    left, top = xs[0], ys[0]
    lines = [f"M{x} {top}V{ys[-1]}" for x in xs] + [f"M{left} {y}H{xs[-1]}" for y in ys]
    marks = [f"M{x} {top - 3.5}V{top - 1}M{x} {ys[-1] + 1}V{ys[-1] + 3.5}" for x in xs]
    marks += [f"M{left - 3.5} {y}H{left - 1}M{xs[-1] + 1} {y}H{xs[-1] + 3.5}" for y in ys]
    return path("".join(lines), None, GREY, 0.12), path("".join(marks), None, INK, 0.25)


@cache
def sheets() -> tuple[Sheet, ...]:
    found = []
    for title, size, copies in (
        (words.QUESTION_CARDS, WIDE, CONDITION_COPIES),
        (words.ACTION_CARDS, ACTION, ACTION_COPIES),
        (words.NUMBER_CARDS, NUMBER, NUMBER_COPIES),
    ):
        cards = tuple(card for card, count in copies.items() for _ in range(count))
        per_sheet = ROWS * Sheet(title, size, ()).columns
        found += [Sheet(title, size, cards[at : at + per_sheet]) for at in range(0, len(cards), per_sheet)]
    return tuple(found)
