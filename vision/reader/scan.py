"""Find where strips may be: scan lines at many angles, and pair dark-light-dark guards ten modules apart."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from vision.geometry import MODULES
from vision.reader.frames import Floats, Pixels

WINDOW = 15
"""Pixels in the running mean that a line is compared with."""
SMALLEST_MODULE, LARGEST_MODULE = 2.0, 10.0
"""Pixels. Neighbouring levels of the pyramid overlap, so most strips get two chances."""
DARK_SHARE, DARK_STEP = 0.95, 3
"""A pixel is dark below this share of the running mean, less this many grey levels for the camera's noise."""
GUARD_DISTANCE = 10
"""Modules between the two guards' centres."""
PAPER_ASIDE = 2.9
"""Modules. From anywhere on a strip, this far to one side is its card's paper."""
OVERLAP = 2 * PAPER_ASIDE * LARGEST_MODULE
"""Pixels. The last lines repeat the first, so that every strip is once seen with the paper on both its sides."""
END_MODULES = np.outer(np.arange(5) - MODULES // 2, (1, -1))
"""From the strip's centre: the five modules at each end, from the outside in."""
MOST_HITS = 10_000
MOST_SEEDS = 700
"""A patterned cloth can give any number. A drawing of the biggest bot has 382 strips, and gives about 8,000 hits."""


def scan(image: Pixels, angles: Iterable[float], spacing: float) -> Floats:
    """Rough frames, one per line that crosses a strip, in the image's pixels: shape (hits, 3, 2).

    The second row, which a scan line can't know, is at right angles to the third.
    """
    turned, hits = np.asarray(cv2.transpose(image), np.uint8), []
    for angle in map(math.radians, angles):
        x, y = math.cos(angle), math.sin(angle)
        is_steep = abs(y) > abs(x)
        points, modules = _scan_across(turned, x / y, spacing) if is_steep else _scan_across(image, y / x, spacing)
        axes = modules[:, None, None] * np.array([(y, -x), (x, y)])
        hits.append(np.concatenate([points[:, None, :: -1 if is_steep else 1], axes], axis=1))
    return np.concatenate(hits)


def _scan_across(image: Pixels, slope: float, spacing: float) -> tuple[Floats, Floats]:
    """The centres and modules of hits on lines from the left edge to the right.

    A line that leaves at the bottom comes in again at the top, so that no time goes into a turned picture's corners.
    """
    height, width = image.shape
    slant, drop = math.hypot(1, slope), math.ceil(abs(slope) * width)
    matrix = np.array([[1 / slant, 0, 0], [slope / slant, spacing * slant, drop if slope < 0 else 0]])
    length, count = int((width - 1) * slant) + 1, math.ceil((height / slant + OVERLAP) / spacing)
    repeated = image.take(np.arange(drop + math.ceil(count * spacing * slant)), axis=0, mode="wrap")
    between = cv2.INTER_NEAREST if math.isclose(slant, 1) else cv2.INTER_LINEAR
    lines = cv2.warpAffine(repeated, matrix, (length, count), flags=between | cv2.WARP_INVERSE_MAP)
    centres, modules = _paired_guards(np.asarray(lines, np.uint8), spacing, next_line=length - spacing * slope)
    line, place = np.divmod(centres, length)
    points = np.column_stack([place - 0.5, line]) @ matrix[:, :2].T + matrix[:, 2] + 0.5
    return points % (width, height), modules


def _paired_guards(lines: Pixels, spacing: float, next_line: float) -> tuple[Floats, Floats]:
    """The centre of each strip-like run, as an index into the flattened lines, and its module in pixels.

    `next_line` is the step in that index to the nearest point of the next line.
    """
    mean = cv2.blur(lines, (WINDOW, 1))
    dark = lines < cv2.addWeighted(mean, DARK_SHARE, mean, 0, -DARK_STEP)
    dark[:, 0] = dark[:, -1] = False
    flat = dark.ravel()
    edges = (np.flatnonzero(flat[1:] != flat[:-1]) + 1).astype(np.int32)
    starts, ends = edges[::2], edges[1::2]

    # The outer bar may merge with a dark table, so only the narrower bar is measured.
    bars, gaps = ends - starts, starts[1:] - ends[:-1]
    narrow = np.minimum(bars[:-1], bars[1:])
    period = narrow + gaps
    guards = np.flatnonzero(
        (narrow >= 2) & (gaps <= 3 * narrow) & (narrow <= 3 * gaps) & (period <= 2.4 * LARGEST_MODULE)
    )
    middles, period = (starts[guards + 1] + ends[guards]) / 2, period[guards]

    pairs = []
    for skip in range(1, 5):
        span = (middles[skip:] - middles[:-skip]) * (2 / GUARD_DISTANCE)
        slack = 0.22 * span + 0.8
        alike = np.flatnonzero((np.abs(period[skip:] - span) < slack) & (np.abs(period[:-skip] - span) < slack))
        pairs.append(alike + np.array([[0], [skip]]))
    paired = np.concatenate(pairs, axis=1)
    # Every code has two light modules in a row next to one guard. Fine stripes and checks have none.
    top, bottom = guards[paired]
    even = np.maximum(gaps[top + 1], gaps[bottom - 1]) < 1.3 * np.maximum(gaps[top], gaps[bottom])
    first, second = middles[paired[:, ~(even & (bottom - top == 4))]]
    centres, modules = (first + second) / 2, (second - first) / GUARD_DISTANCE
    fits = (
        (modules >= SMALLEST_MODULE)
        & (modules <= LARGEST_MODULE)
        & (first // lines.shape[1] == second // lines.shape[1])
    )
    centres, modules = centres[fits], modules[fits]

    places = (centres + modules * END_MODULES[..., None]).astype(np.intp)
    aside = np.rint(np.rint(PAPER_ASIDE * modules / spacing) * next_line).astype(np.intp)
    fits = _look_like_strips(lines, places, aside)
    return centres[fits], modules[fits]


def _look_like_strips(lines: Pixels, places: np.ndarray, aside: np.ndarray) -> np.ndarray:
    """Which hits do. `places` index the flattened lines, and the card's paper lies that far `aside` in them.

    Each guard is judged alone, as a shadow's edge may lie between them.
    """
    outer, gap, ink, inner, beyond = lines.ravel().take(places, mode="clip").astype(np.float32)
    paper = np.minimum(gap, inner)
    guards = (paper - ink > 0.12 * paper + 4) & (gap - outer > 0.4 * (paper - ink))
    fits = np.flatnonzero(guards.all(axis=0) & (beyond > 0.6 * paper + 0.4 * ink).any(axis=0))
    # Wood grain and stripes go on to both sides, where a strip has its card's paper.
    sides = places[1:4, None, :, fits] + np.array([-1, 1])[:, None, None] * aside[fits]
    blank = lines.ravel().take(sides, mode="clip").min(axis=0) > 0.5 * (paper + ink)[:, fits]
    return np.asarray(fits[blank.all(axis=1).any(axis=0)])


def seeds(hits: Floats) -> Floats:
    """One frame for each bunch of hits, the best supported first."""
    if len(hits) == 0:
        return hits
    hits = _thinned(hits)
    hits = hits[np.argsort(hits[:, 0, 0])]
    leaders = _leaders(hits)
    hits[(hits[:, 2] * hits[leaders, 2]).sum(axis=1) < 0, 1:] *= -1
    sums, sizes = np.zeros(hits.shape), np.bincount(leaders, minlength=len(hits))
    np.add.at(sums, leaders, hits)
    best = np.argsort(-sizes, kind="stable")[: min(np.count_nonzero(sizes), MOST_SEEDS)]
    return np.asarray(sums[best] / sizes[best, None, None])


def _thinned(hits: Floats) -> Floats:
    """A cloth gives thousands of hits of one size and direction. So take from each size and direction in turn."""
    if len(hits) <= MOST_HITS:
        return hits
    hits = hits[np.random.default_rng(0).permutation(len(hits))]
    kinds = np.round(np.log(hits[:, 2, 0] + 1j * hits[:, 2, 1]) * 6)
    order = np.argsort(kinds, kind="stable")
    turns = np.arange(len(hits)) - np.searchsorted(kinds[order], kinds[order])
    return np.asarray(hits[order[np.argsort(turns, kind="stable")[:MOST_HITS]]])


def _leaders(hits: Floats) -> np.ndarray:
    """For each hit, the index of the first that lies on the same strip. The hits are sorted by x."""
    centres, alongs = (hits[:, row, 0] + 1j * hits[:, row, 1] for row in (0, 2))
    ys, reach = hits[:, 0, 1].copy(), 2.2 * np.abs(alongs)
    ahead = np.searchsorted(centres.real, centres.real + 2 * np.abs(alongs)) - np.arange(len(hits))
    shifts = np.arange(1, ahead.max() + 1)
    near = [np.flatnonzero((np.abs(ys[by:] - ys[:-by]) < reach[:-by]) & (ahead[:-by] > by)) for by in shifts]
    first = np.concatenate(near)
    second = first + np.repeat(shifts, [len(each) for each in near])
    place, direction = (centres[second] - centres[first]) / alongs[first], alongs[second] / alongs[first]
    same = (np.abs(place.real) < 0.8) & (np.abs(place.imag) < 2)
    same &= (np.abs(direction.imag) < 0.4) & (np.abs(np.abs(direction.real) - 1) < 0.14)
    leaders = list(range(len(hits)))
    for one, other in sorted(zip(first[same].tolist(), second[same].tolist(), strict=True)):
        if leaders[one] == one and leaders[other] == other:
            leaders[other] = one
    return np.array(leaders)
