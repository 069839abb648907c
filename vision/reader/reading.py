"""What the reader hands back. Places are (x, y) in pixels of the upright picture."""

from dataclasses import dataclass
from typing import Any, Literal

from robots.engine import Program
from robots.messages import message_json
from vision.messages import spares_line

Point = tuple[float, float]
Status = Literal["ok", "unsure", "rejected"]


@dataclass(frozen=True)
class Problem:
    code: str
    message: str
    outline: tuple[Point, ...] = ()
    """Empty where the problem is with the whole picture."""
    card: int | None = None
    """The doubtful card's index in `program.walk()`. A number card counts as the card that it lies on."""

    @property
    def place(self) -> Point | None:
        if not self.outline:
            return None
        xs, ys = zip(*self.outline, strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def to_json(self) -> dict[str, Any]:
        place = [round(value) for value in self.place] if self.place else None
        return {"code": self.code, **message_json(self.message), "place": place, "card": self.card}


@dataclass(frozen=True)
class FoundCard:
    label: str
    """As the text form writes it, such as "enemy 1 2"."""
    outline: tuple[Point, ...]
    """From the top left corner and clockwise, when the tree stands upright."""
    parent: int | None = None
    """An index into the reading's cards."""
    branch: str | None = None


@dataclass(frozen=True)
class Reading:
    status: Status
    program: Program | None = None
    """The best guess when unsure, and None when rejected."""
    problems: tuple[Problem, ...] = ()
    cards: tuple[FoundCard, ...] = ()
    """The program's cards in its order, then any others."""
    axes: tuple[Point, Point] | None = None
    """The directions in which the rows run and the tree grows, if cards were found."""
    spares: tuple[FoundCard, ...] = ()
    """The cards that lie apart from the bot, and were left out. The label is empty unless the card's face shows."""

    @property
    def spares_line(self) -> str:
        """Tells the player that spare cards were left out. Empty if there are none."""
        return spares_line([card.label for card in self.spares])

    def to_json(self) -> dict[str, Any]:
        spares = {"count": len(self.spares), **message_json(self.spares_line)}
        return {
            "status": self.status,
            "program": self.program.to_json() if self.program else None,
            "problems": [problem.to_json() for problem in self.problems],
        } | ({"spares": spares} if self.spares else {})
