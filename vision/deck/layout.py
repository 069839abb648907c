"""A program laid out in rows, as on a table, and no wider than its widest row."""

from dataclasses import dataclass, field

from robots.engine import Program
from robots.messages import ENGLISH, Language
from vision.deck.faces import BRANCH_X, cut_card
from vision.deck.shapes import LEAF, TOMATO, Drawing, path, place
from vision.geometry import WIDE, card_format

CARD_GAP = 5.0
ROW_GAP = 13.0
SETTLING_PASSES = 3
BRANCH_COLOURS = {"yes": LEAF, "no": TOMATO, "then": "#8a6ff0"}


@dataclass
class Spot:
    """Where one card lies. `x` and `y` are its top left corner."""

    place: int
    node: Program
    row: int
    branch: str
    parent: "Spot | None"
    x: float = 0
    children: list["Spot"] = field(default_factory=list)

    @property
    def y(self) -> float:
        return self.row * (WIDE.height + ROW_GAP)

    @property
    def width(self) -> float:
        return card_format(self.node.card.code).width

    @property
    def middle(self) -> float:
        return self.x + self.width / 2


@dataclass(frozen=True)
class Layout:
    spots: list[Spot]
    """In order of place."""
    width: float
    height: float


def lay_out(program: Program) -> Layout:
    spots: list[Spot] = []
    rows: list[list[Spot]] = [[] for _ in range(program.depth)]

    def add(node: Program, row: int, branch: str, parent: Spot | None) -> Spot:
        spot = Spot(len(spots), node, row, branch, parent)
        spots.append(spot)
        rows[row].append(spot)
        spot.children = [add(child, row + 1, name, spot) for name, child in node.branches]
        return spot

    add(program, 0, "", None)
    width = max(_span(row) for row in rows)
    _settle(rows[0], [width / 2], width)
    for _ in range(SETTLING_PASSES):
        for row in rows[1:]:
            _settle(row, [_below_parent(spot) for spot in row], width)
        for row in reversed(rows):
            _settle(row, [_above_children(spot) for spot in row], width)
    return Layout(spots, width, rows[-1][0].y + WIDE.height)


def _span(row: list[Spot]) -> float:
    return sum(spot.width + CARD_GAP for spot in row) - CARD_GAP


def _below_parent(spot: Spot) -> float:
    assert spot.parent
    return spot.parent.middle + {"yes": -1, "no": 1, "then": 0}[spot.branch] * (spot.width + CARD_GAP) / 2


def _above_children(spot: Spot) -> float:
    return sum(child.middle for child in spot.children) / len(spot.children) if spot.children else spot.middle


def _settle(row: list[Spot], middles: list[float], width: float) -> None:
    """Move a row's cards towards the wanted middles, in order, apart, and within the width."""
    packed = [_span(row[:index]) + CARD_GAP for index in range(len(row))]
    slack = [middle - spot.width / 2 - start for spot, middle, start in zip(row, middles, packed, strict=True)]
    room = width - _span(row)
    for index, spot in enumerate(row):
        # Cards keep their order and their gaps exactly when the slack never falls along the row.
        spot.x = packed[index] + min(max((max(slack[: index + 1]) + min(slack[index:])) / 2, 0), room)


def connector(spot: Spot) -> Drawing:
    """The arrow from the parent's tag to this card. It is far thinner than a strip's bars, and ends clear of them."""
    if not spot.parent:
        return ()
    x0, y0 = spot.parent.x + BRANCH_X[spot.branch], spot.y - ROW_GAP + 0.6
    x1, y1 = min(max(x0, spot.x + 15), spot.x + spot.width - 8), spot.y - 3.2
    colour, bend = BRANCH_COLOURS[spot.branch], (y0 + y1) / 2
    return (
        path(f"M{x0} {y0}C{x0} {bend + 2} {x1} {bend - 3} {x1} {y1}", None, colour, 0.9),
        path(f"M{x1 - 1.7} {y1}H{x1 + 1.7}L{x1} {y1 + 2.3}Z", colour, colour, 0.6),
    )


def tree_drawing(layout: Layout, language: Language = ENGLISH) -> Drawing:
    return tuple(
        shape
        for spot in layout.spots
        for shape in (*connector(spot), *place(cut_card(spot.node.card, spot.node.numbers, language), spot.x, spot.y))
    )
