"""Every word on the cards and around them, but for the rules. Each is called with a language."""

from robots.engine import Card
from robots.engine.words import card_label
from robots.messages import ENGLISH, Language, pgettext_lazy


def caption(card: Card, language: Language = ENGLISH) -> str:
    """The card's name as printed on it, such as "Turn left"."""
    name = card_label(card, language).replace("-", " ")
    return name[:1].upper() + name[1:]


def card_title(card: Card, numbers: tuple[int, ...], language: Language) -> str:
    """With its numbers, such as "Enemy 1 2"."""
    return " ".join([caption(card, language), *map(str, numbers)])


# Translators: Makes a question of the name of the card coin, threatened or face-to-face. Add only punctuation.
QUESTION = pgettext_lazy("printed on a card", "%(card)s?")
AFTER_SLOT = {
    # Translators: The card reads: its name, a number card, this, and a big "?". So: LIFE [1 2] NOW ?
    # Room for 7 letters, or two words of 7.
    Card.LIFE: pgettext_lazy("printed on the card life", "now"),
    # Translators: The card reads: its name, a number card, this, and a big "?". So: ENEMY [1 2] AWAY ?
    # The numbers count squares. Room for 8 letters, or two words of 7.
    Card.ENEMY: pgettext_lazy("printed on the card enemy", "away"),
    # Translators: The card reads: its name, a number card, this, and a big "?". So: EDGE [1 2] AWAY ?
    # The numbers count squares. Room for 8 letters, or two words of 7.
    Card.EDGE: pgettext_lazy("printed on the card edge", "away"),
    # Translators: The card reads: its name, a number card, this, and a big "?". So: IF [1] IS SET ?
    # It asks whether the card "set" has stored the number. Room for 8 letters, or two words of 7.
    Card.IF: pgettext_lazy("printed on the card if", "is set"),
    # Translators: The card reads: its name, a number card, and this, above a knot. So: SET [1] KEEP
    # The robot keeps the number in mind. Room for 8 letters, or two words of 7.
    Card.SET: pgettext_lazy("printed on the card set", "keep"),
}
# Translators: In the empty square on which a number card is laid. Room for two lines of 12 letters.
EMPTY_SLOT = pgettext_lazy("printed on a card", "number card")

# Translators: A printed sheet's heading. Room for 20 letters.
QUESTION_CARDS = pgettext_lazy("sheet heading", "Question cards")
# Translators: A printed sheet's heading. Room for 20 letters.
ACTION_CARDS = pgettext_lazy("sheet heading", "Action cards")
# Translators: A printed sheet's heading. Room for 20 letters.
NUMBER_CARDS = pgettext_lazy("sheet heading", "Number cards")
# Translators: The heading of the sheet with the board. Room for 20 letters.
ARENA = pgettext_lazy("sheet heading", "The arena")
# Translators: The heading of the sheet with the rules. Room for 20 letters.
HOW_TO_PLAY = pgettext_lazy("sheet heading", "How to play")
# Translators: The heading of the small deck that fits on one sheet. Room for 15 letters.
STARTER_DECK = pgettext_lazy("sheet heading", "Starter deck")
# Translators: The heading of one team's sheet of cards. The letter is A to Z. Room for 15 letters.
TEAM = pgettext_lazy("sheet heading", "Team %(letter)s")

CUT_CARDS = pgettext_lazy(
    "sheet advice",
    # Translators: Beside a printed sheet's heading. Room for 180 characters.
    "Print every page at the same size. Cut on the grey lines, leaving white around the black strips.",
)
CUT_STARTER = pgettext_lazy(
    "sheet advice",
    # Translators: Beside a printed sheet's heading. Room for 240 characters. YES and NO are as in the context "branch".
    "Cut right across the page on the grey lines. The numbers stay on their questions. "
    "Lay one card at the top. Below a question, YES goes on the left and NO on the right.",
)
CUT_BOARD = pgettext_lazy(
    "sheet advice",
    # Translators: Beside a printed sheet's heading. A dot is a round marker. Room for 180 characters.
    "Cut out the robots and the dots. A robot faces where its arrow points. Its dot counts its lives.",
)
# Translators: Beside the heading of the printed rules. Room for 180 characters.
THE_GAME = pgettext_lazy("sheet advice", "Program a robot with cards, then let it battle on its own.")

DECK_TITLE = pgettext_lazy("title of a PDF", "Tablebots: cards, board and rules")
STARTER_TITLE = pgettext_lazy("title of a PDF", "Tablebots: starter deck")

# Translators: One letter, at the edge of the printed board.
NORTH = pgettext_lazy("north on a compass", "N")
# Translators: One letter, at the edge of the printed board.
EAST = pgettext_lazy("east on a compass", "E")
# Translators: One letter, at the edge of the printed board.
SOUTH = pgettext_lazy("south on a compass", "S")
# Translators: One letter, at the edge of the printed board.
WEST = pgettext_lazy("west on a compass", "W")

TOKENS = (
    pgettext_lazy("a robot's shape, for a screen reader", "Circle robot"),
    pgettext_lazy("a robot's shape, for a screen reader", "Square robot"),
    pgettext_lazy("a robot's shape, for a screen reader", "Triangle robot"),
    pgettext_lazy("a robot's shape, for a screen reader", "Hexagon robot"),
    pgettext_lazy("a robot's shape, for a screen reader", "Diamond robot"),
    pgettext_lazy("a robot's shape, for a screen reader", "Star robot"),
)
"""By seat."""
