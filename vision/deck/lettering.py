"""Our own round-ended capitals and digits, drawn as lines so that cards need no font."""

from functools import cache

from vision.deck.shapes import INK, Shape, Step, path, place

GRID = 10
"""The height of a capital in the glyphs below."""
_O = "M3.5 0C1 0 0 2 0 5C0 8 1 10 3.5 10C6 10 7 8 7 5C7 2 6 0 3.5 0Z"
_P = "M0 10V0H2.6C6.6 0 6.6 5.8 2.6 5.8H0"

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
    "1": (3, "M0 2.2L3 0V10"),
    "2": (5.6, "M0.1 1.8C1 -0.8 5.4 -0.6 5.4 2.7C5.4 5 2.4 7 0 10H5.6"),
    "3": (5.6, "M0.3 1C2 -0.8 5.2 0 5.2 2.4Q5.2 4.7 2.4 4.7Q5.6 4.7 5.6 7.3C5.6 10.2 1.8 10.8 0 8.8"),
    "4": (6.4, "M4.8 10V0L0 7.2H6.4"),
    "5": (5.6, "M5.1 0H0.9L0.4 4.4C2.6 3.2 5.6 4 5.6 6.9C5.6 10.2 1.8 10.8 0 8.9"),
    "?": (5, "M0 1.6C0.8 -0.7 5 -0.6 5 2.4C5 4.6 2.4 4.4 2.4 6.6M2.4 9.9V10"),
    "-": (2, "M0 5.4H2"),
    ",": (0.6, "M0.6 9.6L0 11.4"),
    " ": (1, ""),
}


@cache
def _glyph(letter: str) -> Shape:
    return path(GLYPHS[letter][1])


def lettering(
    words: str, x: float, y: float, height: float, colour: str = INK, *, weight: float = 0.2, align: float = 0.5
) -> Shape:
    """One line of capitals, whose middle is at height y. `align` is 0 to start at x, 0.5 to centre, 1 to end there.

    `weight` is the line's thickness as a share of the height.
    """
    gap = GRID * weight + 1.1
    steps: list[Step] = []
    cursor = 0.0
    for letter in words.upper():
        steps += place([_glyph(letter)], cursor)[0].steps
        cursor += GLYPHS[letter][0] + gap
    scale = height / GRID
    line = Shape(tuple(steps), None, colour, GRID * weight)
    return place([line], x - align * (cursor - gap) * scale, y - height / 2, scale)[0]
