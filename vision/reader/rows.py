"""Sort cards into rows. Places are the cards' centres on the table, in modules: shape (cards, 2)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from vision.reader.frames import CARD_HEIGHT, Floats

STEEPEST = 0.25
"""The rows' slope against the cards' own direction."""
USUAL_SLOPE = 0.05
FANS = (0, -0.03, 0.03, -0.07, 0.07)
"""How much the slope may differ between the first row and the last, where the perspective is a little off."""
JITTER, WANDER = 3.0, 0.035
"""The usual step up or down between neighbours in a row: modules, and more for each module between them."""
ROW_BREAK = 0.5 * CARD_HEIGHT
NEIGHBOURS = 48
"""Modules. Cards that are this close, and level, are in one row wherever the row wanders."""
MOST_TRIES = 40


@dataclass(frozen=True)
class Rows:
    rows: tuple[tuple[int, ...], ...]
    """The cards' indices, from the top and from the left."""
    cost: float
    """0 for straight rows that lie well apart."""
    steps: dict[int, float]
    """For each card with a left neighbour, how much lower it lies, beyond the rows' slope."""
    drops: dict[int, float]
    """For each card below the first row, how far it lies below the row above."""


def rows_by_grammar(places: Floats, children: Sequence[int]) -> list[Rows]:
    """Ways to fill the rows so that each has as many cards as the row above needs, the straightest first."""
    if sum(children) != len(children) - 1:
        return []
    found: dict[tuple[tuple[int, ...], ...], Rows] = {}
    xs = places[:, 0].tolist()
    for heights in _heights(places):
        rows = _fill(np.argsort(heights).tolist(), children, xs)
        if rows and rows not in found:
            found[rows] = _judged(places, rows)
            if len(found) == MOST_TRIES:
                break
    return sorted(found.values(), key=lambda rows: rows.cost)


def rows_by_eye(places: Floats) -> Rows:
    """The rows as they lie, whatever the cards are."""
    between = places[:, None] - places
    slopes = _slopes(places)
    level = np.exp(-(((between[..., 1] - slopes[:, None, None] * between[..., 0]) / (1.5 * JITTER)) ** 2))
    slope = slopes[(level.sum(axis=(1, 2)) / 2 - 0.25 * (slopes / USUAL_SLOPE) ** 2).argmax()]
    heights = _chained(places, slope) @ (places[:, 1] - slope * places[:, 0])
    order = np.argsort(heights)
    rows = np.split(order, np.flatnonzero(np.diff(heights[order]) > ROW_BREAK) + 1)
    return _judged(places, tuple(tuple(sorted(row.tolist(), key=lambda card: places[card, 0])) for row in rows))


def _slopes(places: Floats) -> Floats:
    """From level outwards, in steps that move the ends of the widest row by a few modules."""
    step = min(8 / max(float(np.ptp(places[:, 0])), 1), 0.04)
    slopes = step * np.arange(-int(STEEPEST / step), int(STEEPEST / step) + 1)
    return np.asarray(slopes[np.argsort(np.abs(slopes), kind="stable")])


def _heights(places: Floats) -> Iterator[Floats]:
    """Guesses at how far down each card lies, such that the cards of one row come together."""
    x, y = (places - places.mean(axis=0)).T
    depth = y / max(np.ptp(y), CARD_HEIGHT)
    chained = _chained(places, 0)
    for slope in _slopes(places):
        for fan in FANS:
            heights = y - (slope + fan * depth) * x
            yield chained @ heights
            yield heights


def _chained(places: Floats, slope: float) -> Floats:
    """A matrix that averages over each chain of level neighbours."""
    between = places[:, None] - places
    linked = (np.abs(between[..., 0]) < NEIGHBOURS) & (np.abs(between[..., 1] - slope * between[..., 0]) < ROW_BREAK)
    reach = linked.astype(np.float32)
    for _ in range(len(places).bit_length()):
        reach = np.minimum(reach @ reach, 1)
    return np.asarray(reach / reach.sum(axis=1, keepdims=True))


def _fill(order: list[int], children: Sequence[int], xs: list[float]) -> tuple[tuple[int, ...], ...] | None:
    rows, start, length = [], 0, 1
    while length:
        row = order[start : start + length]
        rows.append(tuple(sorted(row, key=xs.__getitem__)))
        start, length = start + length, sum(children[card] for card in row)
    return tuple(rows) if start == len(order) else None


def _judged(places: Floats, rows: tuple[tuple[int, ...], ...]) -> Rows:
    lefts, rights = np.array([pair for row in rows for pair in pairwise(row)], np.intp).reshape(-1, 2).T
    dx, dy = (places[rights] - places[lefts]).T
    weights = (JITTER + WANDER * dx) ** -2
    slope = (weights * dx * dy).sum() / ((weights * dx**2).sum() + USUAL_SLOPE**-2)
    steps = dy - slope * dx
    cost = (weights * steps**2).sum() + (slope / USUAL_SLOPE) ** 2

    xs, heights = places[:, 0], places[:, 1] - slope * places[:, 0]
    drops: dict[int, float] = {}
    for above, row in pairwise(map(list, rows)):
        drops.update(zip(row, (heights[row] - np.interp(xs[row], xs[above], heights[above])).tolist(), strict=True))
    cost += sum((max(0.8 * CARD_HEIGHT - drop, 0) / JITTER) ** 2 for drop in drops.values())
    return Rows(rows, float(cost), dict(zip(rights.tolist(), steps.tolist(), strict=True)), drops)
