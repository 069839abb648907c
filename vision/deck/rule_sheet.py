"""The whole game on one page."""

from collections.abc import Callable, Iterable, Mapping

from robots.engine import HOUSE_BOTS, Card
from robots.messages import Language
from vision.deck import rule_words as words
from vision.deck.icons import icon, icon_side
from vision.deck.layout import lay_out, tree_drawing
from vision.deck.lettering import Room, fitted
from vision.deck.page import SIZES, Page
from vision.deck.paragraphs import paragraph
from vision.deck.shapes import TEAL, Shape, place

COLUMN, GUTTER, TOP, BOTTOM = 82.0, 8.2, 16.0, 184.0
ICON_SIDE = 12.5

Words = Callable[[Language], str]


class _Column:
    """Fills one column from the top, with its type at a share of the usual size."""

    def __init__(self, index: int, language: Language, size: float) -> None:
        self.language, self.size, self.x, self.y = language, size, index * (COLUMN + GUTTER), TOP
        self.shapes: list[Shape] = []
        self.texts: list[tuple[str, float, float, float, float]] = []
        """The arguments of `Page.write`."""

    def section(self, title: Words, paragraphs: Iterable[Words] = ()) -> None:
        room = Room(self.x, self.y - 0.6, self.x + COLUMN, self.y + 7.2)
        self.shapes += fitted(title(self.language), room, self.x + 0.4, self.y + 3.4, 3.6, TEAL, align=0)
        self.y += 7.6
        for text in paragraphs:
            self.say(text)

    def say(self, text: Words, points: float = 9.2) -> None:
        self.y += self._write(text, 0, 0, points) + 1.6

    def cards(self, rules: Mapping[Card, Words], pitch: float) -> None:
        for card, rule in rules.items():
            self.shapes += place(icon(card), self.x + 7, self.y + 5.4, ICON_SIDE / icon_side(card) * 1.08)
            self.y += max(pitch * self.size, ICON_SIDE + 0.5, self._write(rule, 16, 1.4, 9) + 1)

    def _write(self, text: Words, right: float, down: float, points: float) -> float:
        """Gives the paragraph's height."""
        worded, width = text(self.language), COLUMN - right
        self.texts.append((worded, self.x + right, self.y + down, width, points * self.size))
        return paragraph(worded, width, points * self.size)[1]


def _building(column: _Column) -> None:
    column.section(words.BUILD_TITLE, words.BUILD)
    example = lay_out(HOUSE_BOTS["wall-walker"])
    left = column.x + (COLUMN - 0.9 * example.width) / 2
    column.shapes += place(tree_drawing(example, column.language), left, column.y + 2, 0.9)
    column.y += 0.9 * example.height + 6
    column.say(words.EXAMPLE)
    column.section(words.PHOTO_TITLE, words.PHOTO)


def _battle(column: _Column) -> None:
    column.section(words.BATTLE_TITLE, words.BATTLE)
    column.section(words.ACTIONS_TITLE)
    column.cards(words.ACTION_RULES, 13.4)


def _questions(column: _Column) -> None:
    column.section(words.QUESTIONS_TITLE, (words.SEEING,))
    column.cards(words.QUESTION_RULES, 16.8)
    column.y += 4
    column.say(words.CREDIT, 6.5)


def draw_rules(page: Page, language: Language) -> None:
    """In the largest type at which all three columns fit."""
    for size in SIZES:
        columns = [_Column(index, language, size) for index in range(3)]
        for column, fill in zip(columns, (_building, _battle, _questions), strict=True):
            fill(column)
        if all(column.y <= BOTTOM for column in columns):
            break
    for column in columns:
        page.draw(tuple(column.shapes))
        for text in column.texts:
            page.write(*text)
