"""Words in our own capitals, drawn as lines so that cards need no font, and fitted to the room that they have."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from vision.deck.glyphs import GRID, glyph, letters_of
from vision.deck.shapes import INK, Drawing, Shape, Step, place

WEIGHT = 0.2
NARROWEST = 0.75
"""Letters are squeezed to this share of their width before they get any lower."""
LINE_GAP = 2.0
"""Between the ink of two lines, in the glyphs' units."""
WRAP_GAIN = 1.02
"""Words go on two lines only if they get this much bigger."""
_BREAK = re.compile(r"(?<=\w) +(?=\w)|(?<=\w-)(?=\w)")


class Room(NamedTuple):
    """The box that ink must stay in."""

    left: float
    top: float
    right: float
    bottom: float


def lettering(
    words: str, x: float, y: float, height: float, colour: str = INK, *, weight: float = WEIGHT, align: float = 0.5
) -> Shape:
    """One line of capitals, whose middle is at height y. `align` is 0 to start at x, 0.5 to centre, 1 to end there.

    `weight` is the line's thickness as a share of the height. A translated word needs `fitted` instead.
    """
    steps, width = _line(words, weight)
    scale = height / GRID
    return place([Shape(steps, None, colour, GRID * weight)], x - align * width * scale, y - height / 2, scale)[0]


def fitted(
    words: str,
    room: Room,
    x: float,
    y: float,
    height: float,
    colour: str = INK,
    *,
    align: float = 0.5,
    pitch: float = 0,
) -> Drawing:
    """As `lettering` if that stays in the room. If not, narrower, lower or on two lines, whichever is biggest.

    With a `pitch`, the words go on two lines that far apart wherever they can be split.
    """
    if not words.strip():
        return ()
    across = 2 * min(x - room.left, room.right - x) if align else room.right - x + height * WEIGHT / 2
    splits = [(words[: at.start()], words[at.end() :]) for at in _BREAK.finditer(words)]
    whole, *wrapped = (
        _Setting.within(lines, across, room.bottom - room.top, height, GRID * pitch / height)
        for lines in ((words,), *splits)
    )
    best = max(wrapped, key=lambda setting: setting.size, default=whole)
    if not pitch and best.size < WRAP_GAIN * whole.size:
        best = whole
    scale = best.scale
    top = y - (best.drops[-1] + GRID) * scale / 2
    top = min(max(top, room.top - best.ink_top * scale), room.bottom - best.ink_bottom * scale)
    shapes: list[Shape] = []
    for line, drop in zip(best.lines, best.drops, strict=True):
        steps, width = _line(line, WEIGHT, best.squeeze)
        shapes += place(
            [Shape(steps, None, colour, GRID * WEIGHT)], x - align * width * scale, top + drop * scale, scale
        )
    return tuple(shapes)


@dataclass(frozen=True)
class _Setting:
    """One way to set some words. Its lengths are in the glyphs' units, down from the top of the first capitals."""

    lines: tuple[str, ...]
    drops: tuple[float, ...]
    ink_top: float
    ink_bottom: float
    squeeze: float
    scale: float

    @classmethod
    def within(cls, lines: tuple[str, ...], across: float, down: float, height: float, pitch: float) -> "_Setting":
        spans = [_ink_span(line) for line in lines]
        drops = (0.0, *(max(spans[0][1] + LINE_GAP - top, pitch) for top, _ in spans[1:]))
        top, bottom = spans[0][0], drops[-1] + spans[-1][1]
        scale = min(height / GRID, down / (bottom - top))
        for squeeze in (1, 0.95, 0.9, 0.85, 0.8, NARROWEST):
            width = max(_line(line, WEIGHT, squeeze)[1] for line in lines) + GRID * WEIGHT
            if width * scale <= across:
                break
        return cls(lines, drops, top, bottom, squeeze, min(scale, across / width))

    @property
    def size(self) -> float:
        return self.scale * math.sqrt(self.squeeze)


def _line(words: str, weight: float, squeeze: float = 1) -> tuple[tuple[Step, ...], float]:
    """The lines of the letters, and their width."""
    gap = GRID * weight + 1.1
    steps: list[Step] = []
    cursor = 0.0
    for letter in letters_of(words):
        width, outline = glyph(letter)
        steps += ((command, tuple((cursor + x * squeeze, y) for x, y in points)) for command, points in outline)
        cursor += width * squeeze + gap
    return tuple(steps), cursor - gap


def _ink_span(words: str) -> tuple[float, float]:
    """How far up and down a line's ink goes. Every glyph has a point at or near its top and its bottom."""
    heights = [0, GRID, *(points[-1][1] for _, points in _line(words, WEIGHT)[0] if points)]
    return min(heights) - GRID * WEIGHT / 2, max(heights) + GRID * WEIGHT / 2
