"""A still picture of the board. `site/diagram.html` draws it, and `site/diagram.css` styles it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from robots.engine import Placement
from robots.engine.arena import HEADINGS

Square = tuple[int, int]
SQUARE = 24  # Units of the drawing, and the side of a token.
MIDDLE = SQUARE // 2


@dataclass(frozen=True)
class Diagram:
    robots: Sequence[Placement]
    """By seat."""
    flags: Sequence[Square] = ()
    seen: Sequence[Square] = ()
    """A line of sight, whose squares are numbered from 1."""
    faint: Placement | None = None
    """Where the first robot was, or will be."""
    route: Sequence[Square] = ()
    note: str = ""
    label: str = ""
    """For someone who can't see it. Without one, it is decoration."""

    @property
    def drawn(self) -> dict[str, Any]:
        """In the drawing's units."""
        return {
            "robots": [_pose(at) for at in self.robots],
            "faint": self.faint and _pose(self.faint),
            "route": " ".join(f"{x * SQUARE + MIDDLE},{y * SQUARE + MIDDLE}" for x, y in self.route),
            "flags": [_corner(*square) for square in self.flags],
            "seen": [_corner(*square) for square in self.seen],
        }


def _corner(x: int, y: int) -> str:
    return f"translate({x * SQUARE} {y * SQUARE})"


def _pose(at: Placement) -> str:
    return f"{_corner(at.x, at.y)} rotate({90 * HEADINGS.index(at.heading)} {MIDDLE} {MIDDLE})"
