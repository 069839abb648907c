"""Our own round-ended capitals, digits and accents, as lines. An accented letter is put together from its parts."""

import unicodedata
from functools import cache

from vision.deck.shapes import Step, path, place

GRID = 10
"""The height of a capital in the glyphs below."""
_O = "M3.5 0C1 0 0 2 0 5C0 8 1 10 3.5 10C6 10 7 8 7 5C7 2 6 0 3.5 0Z"
_P = "M0 10V0H2.6C6.6 0 6.6 5.8 2.6 5.8H0"
_ETH = (7.5, "M1.2 0H3.2C8.9 0 8.9 10 3.2 10H1.2ZM0 5H3.8")

GLYPHS: dict[str, tuple[float, str]] = {
    "A": (7, "M0 10L3.1 0H3.9L7 10M1.1 7.2H5.9"),
    "B": (5.8, "M0 0H2.5C6 0 6 4.7 2.5 4.7H0H2.8C6.8 4.7 6.8 10 2.8 10H0Z"),
    "C": (6.2, "M6.2 1.1Q5.2 0 3.8 0C1.2 0 0 2.2 0 5C0 7.8 1.2 10 3.8 10Q5.2 10 6.2 8.9"),
    "D": (6.3, "M0 0H2C7.7 0 7.7 10 2 10H0Z"),
    "E": (5, "M5 0H0V10H5M0 4.9H4.2"),
    "F": (4.8, "M5 0H0V10M0 5.1H4.2"),
    "G": (6.8, "M6.2 1Q5.2 0 3.8 0C1.2 0 0 2.2 0 5C0 7.8 1.2 10 3.7 10Q6.8 10 6.8 5.6H4.1"),
    "H": (6, "M0 0V10M6 0V10M0 5H6"),
    "I": (0, "M0 0V10"),
    "J": (4.5, "M4.5 0V7.2C4.5 10.6 0.8 10.6 0 8.4"),
    "K": (5.8, "M0 0V10M5.5 0L0 6M2.1 4.1L5.8 10"),
    "L": (4.5, "M0 0V10H4.8"),
    "M": (8, "M0 10V0L4 7L8 0V10"),
    "N": (6.2, "M0 10V0L6.2 10V0"),
    "O": (7, _O),
    "P": (5.6, _P),
    "Q": (7, _O + "M4.4 7.4L7 10.6"),
    "R": (5.8, _P + "M2.8 5.8L5.8 10"),
    "S": (5.6, "M5.2 0.9C3.2 -0.8 0.2 0 0.2 2.4C0.2 5.4 5.6 4.2 5.6 7.4C5.6 10.2 2 10.7 0 8.9"),
    "T": (6, "M0 0H6M3 0V10"),
    "U": (6.2, "M0 0V6.5C0 11.2 6.2 11.2 6.2 6.5V0"),
    "V": (6.6, "M0 0L3.3 10L6.6 0"),
    "W": (10, "M0 0L2.3 10L5 2L7.7 10L10 0"),
    "X": (6, "M0 0L6 10M6 0L0 10"),
    "Y": (6.2, "M0 0L3.1 5.6L6.2 0M3.1 5.6V10"),
    "Z": (5.8, "M0 0H5.8L0 10H5.8"),
    "Æ": (10, "M0 10L4.4 0H10M5.4 0V10H10M5.4 4.9H9.3M1.3 7.2H5.4"),
    "Œ": (10.4, "M10.4 0H4C-1.3 0 -1.3 10 4 10H10.4M5.6 0V10M5.6 4.9H9.7"),
    "Ø": (7, _O + "M6.8 -0.3L0.2 10.3"),
    "Ł": (5.8, "M1.3 0V10H6M0 6.2L4 3.6"),
    "Ð": _ETH,
    "Đ": _ETH,
    "Þ": (5.6, "M0 0V10M0 2.2H2.6C6.6 2.2 6.6 7.6 2.6 7.6H0"),
    "Ħ": (8, "M1 0V10M7 0V10M1 5.6H7M0 2.4H8"),
    "Ŋ": (6.2, "M0 10V0L6.2 9M6.2 0V10Q6.2 12.6 3.6 12.4"),
    "Ə": (6.8, "M0.7 1Q1.8 0 3.2 0C8 0 8 10 3.3 10Q0 10 0 5.2H6.7"),
    "0": (5.8, "M2.9 0C-1 0 -1 10 2.9 10C6.8 10 6.8 0 2.9 0Z"),
    "1": (3, "M0 2.2L3 0V10"),
    "2": (5.6, "M0.1 1.8C1 -0.8 5.4 -0.6 5.4 2.7C5.4 5 2.4 7 0 10H5.6"),
    "3": (5.6, "M0.3 1C2 -0.8 5.2 0 5.2 2.4Q5.2 4.7 2.4 4.7Q5.6 4.7 5.6 7.3C5.6 10.2 1.8 10.8 0 8.8"),
    "4": (6.4, "M4.8 10V0L0 7.2H6.4"),
    "5": (5.6, "M5.1 0H0.9L0.4 4.4C2.6 3.2 5.6 4 5.6 6.9C5.6 10.2 1.8 10.8 0 8.9"),
    "6": (5.6, "M4.8 0.4C1.6 -0.8 0 2.4 0 6.2C0 11.3 5.6 11.2 5.6 6.9C5.6 3.4 1 3.2 0 6.2"),
    "7": (5.6, "M0 0H5.6L1.8 10"),
    "8": (5.6, "M2.8 4.6C-0.4 4.6 -0.4 0 2.8 0C6 0 6 4.6 2.8 4.6C-0.9 4.6 -0.9 10 2.8 10C6.5 10 6.5 4.6 2.8 4.6Z"),
    "9": (5.6, "M0.8 9.6C4 10.8 5.6 7.6 5.6 3.8C5.6 -1.3 0 -1.2 0 3.1C0 6.6 4.6 6.8 5.6 3.8"),
    "?": (5, "M0 1.6C0.8 -0.7 5 -0.6 5 2.4C5 4.6 2.4 4.4 2.4 6.6M2.4 9.9V10"),
    "¿": (5, "M5 8.4C4.2 10.7 0 10.6 0 7.6C0 5.4 2.6 5.6 2.6 3.4M2.6 0.1V0"),
    "!": (0, "M0 0V6.6M0 9.9V10"),
    "¡": (0, "M0 10V3.4M0 0.1V0"),
    "-": (2, "M0 5.4H2"),
    ",": (0.6, "M0.6 9.6L0 11.4"),
    ".": (0, "M0 9.9V10"),
    "·": (0, "M0 4.9V5"),
    ":": (0, "M0 3.4V3.5M0 9.9V10"),
    ";": (0.6, "M0.6 3.4V3.5M0.6 9.6L0 11.4"),
    "'": (0.5, "M0.5 0L0 2.4"),
    '"': (3, "M0 0V2.4M3 0V2.4"),
    "„": (3.6, "M0.6 9.2L0 11.4M3.6 9.2L3 11.4"),
    "«": (6, "M2.4 3L0 5.6L2.4 8.2M6 3L3.6 5.6L6 8.2"),
    "»": (6, "M0 3L2.4 5.6L0 8.2M3.6 3L6 5.6L3.6 8.2"),
    "(": (2, "M2 -0.6Q-2 5 2 10.6"),
    ")": (2, "M0 -0.6Q4 5 0 10.6"),
    "/": (4, "M4 0L0 10"),
    "+": (5, "M0 5H5M2.5 2.5V7.5"),
    " ": (1, ""),
}
"""Each with its width."""
ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "M0.6 -2.9L-1.2 -4.2",
    "\N{COMBINING ACUTE ACCENT}": "M-0.6 -2.9L1.2 -4.2",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "M-2 -2.8L0 -4.4L2 -2.8",
    "\N{COMBINING TILDE}": "M-2.5 -3C-1 -5.8 1 -1.2 2.5 -4",
    "\N{COMBINING MACRON}": "M-2 -3H2",
    "\N{COMBINING BREVE}": "M-2.1 -4.4C-1.6 -2.4 1.6 -2.4 2.1 -4.4",
    "\N{COMBINING DOT ABOVE}": "M0 -3V-3.1",
    "\N{COMBINING DIAERESIS}": "M-1.7 -3V-3.1M1.7 -3V-3.1",
    "\N{COMBINING RING ABOVE}": "M0 -1C-2.2 -1 -2.2 -4.4 0 -4.4C2.2 -4.4 2.2 -1 0 -1Z",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": "M-1.9 -2.9L-1 -4.4M1.3 -2.9L2.2 -4.4",
    "\N{COMBINING CARON}": "M-2 -4.4L0 -2.8L2 -4.4",
    "\N{COMBINING DOT BELOW}": "M0 13V13.1",
    "\N{COMBINING COMMA BELOW}": "M0.3 12.9L-0.3 14.2",
    "\N{COMBINING CEDILLA}": "M0.2 10.2L0 11.6C2 12 1.4 14 -1 13.6",
    "\N{COMBINING OGONEK}": "M2.2 10C0.2 11.6 0.8 13.6 2.8 13",
}
"""About the middle of their letter."""
ACCENT_HEIGHT = 3.6
"""How far a second accent stands above the first."""
ACCENT_REACH = 1.2
"""The room that a letter as narrow as I gets on each side for its accent."""
_UNKNOWN = (5, "M0 0H5V10H0Z")
_ALIKE = str.maketrans("’‘ʼʻ“”‐–—", "''''\"\"---")


def letters_of(words: str) -> list[str]:
    """In capitals, each followed by its accents. Every kind of space is a plain one."""
    letters: list[str] = []
    capitals = unicodedata.normalize("NFKD", words).upper().replace("ẞ", "SS")
    for character in capitals.translate(_ALIKE):
        if unicodedata.combining(character) and letters:
            letters[-1] += character
        elif unicodedata.category(character) != "Cf":
            letters.append(" " if character.isspace() else character)
    return letters


def lacking(words: str) -> set[str]:
    """The letters that would be drawn as an empty box, or without one of their accents."""
    return {
        unicodedata.normalize("NFC", letter)
        for letter in letters_of(words)
        if letter[0] not in GLYPHS or not set(letter[1:]) <= ACCENTS.keys()
    }


@cache
def glyph(letter: str) -> tuple[float, tuple[Step, ...]]:
    """The width and the lines of one of `letters_of`."""
    width, outline = GLYPHS.get(letter[0], _UNKNOWN)
    accents = [path(ACCENTS[mark]) for mark in letter[1:] if mark in ACCENTS]
    margin = ACCENT_REACH if accents and not width else 0
    steps, raised = place([path(outline)], margin)[0].steps, 0.0
    for accent in accents:
        is_above = accent.steps[0][1][0][1] < 0
        steps += place([accent], margin + width / 2, -raised * is_above)[0].steps
        raised += ACCENT_HEIGHT * is_above
    return width + 2 * margin, steps
