"""The geometry of an entry's history charts. A template turns it into SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from leagues.models import HistoryPoint

LEFT, RIGHT, TOP, BOTTOM = 46, 340, 24, 140  # The plot, in a drawing of 360 by 170.
LABEL_WIDTH = 22


@dataclass(frozen=True)
class Dot:
    x: int
    y: int
    point: HistoryPoint
    starts_version: bool
    labelled: bool


@dataclass(frozen=True)
class Chart:
    dots: list[Dot]
    levels: list[tuple[int, str]]  # Each grid line's height and label.

    @property
    def line(self) -> str:
        return " ".join(f"{dot.x},{dot.y}" for dot in self.dots)


def score_chart(points: Sequence[HistoryPoint]) -> Chart:
    percents = [100 * point.score for point in points]
    low = min(90, 10 * math.floor(min(percents) / 10))
    high = max(low + 10, 10 * math.ceil(max(percents) / 10))
    return _chart(points, percents, top=high, bottom=low, unit="%")


def rank_chart(points: Sequence[HistoryPoint]) -> Chart:
    ranks = [point.rank for point in points]
    top = max(1, min(ranks) - 1)
    return _chart(points, ranks, top=top, bottom=top + 2 * max(1, math.ceil((max(ranks) - top) / 2)), unit="")


def _chart(points: Sequence[HistoryPoint], values: Sequence[float], *, top: int, bottom: int, unit: str) -> Chart:
    """Points are evenly spaced, so that five versions in one lesson are as clear as five weeks of a term."""

    def height(value: float) -> int:
        return round(TOP + (BOTTOM - TOP) * (value - top) / (bottom - top))

    dots: list[Dot] = []
    free_from = 0
    for index, (point, value) in enumerate(zip(points, values, strict=True)):
        x = round(LEFT + (RIGHT - LEFT) * (index + 0.5) / len(points))
        starts = not dots or dots[-1].point.entered_at != point.entered_at
        labelled = starts and x >= free_from
        free_from = x + LABEL_WIDTH if labelled else free_from
        dots.append(Dot(x, height(value), point, starts, labelled))
    return Chart(dots, [(height(level), f"{level}{unit}") for level in (top, (top + bottom) // 2, bottom)])
