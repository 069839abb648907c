"""The simplest reader there could be: one threshold, and run lengths down each column of pixels."""

from typing import NamedTuple

import numpy as np

from vision.geometry import MODULES, strip_pattern

TOLERANCE = 0.4
"""Modules by which a run may be too long or too short."""
SMALLEST_MODULE = 2
"""Pixels."""


class Hit(NamedTuple):
    x: int
    top: int
    bottom: int
    code: int


def _runs(code):
    edges = np.flatnonzero(np.diff((0, *strip_pattern(code), 0)))
    return np.diff(edges)


def scan_columns(rgb, threshold=128):
    """Every place where a column's dark and light runs spell a strip, of any size."""
    dark = np.pad(rgb @ (0.299, 0.587, 0.114) < threshold, ((1, 1), (0, 0)))
    xs, ys = np.nonzero(np.diff(dark, axis=0).T)
    hits = []
    for code in range(16):
        runs = _runs(code)
        if len(ys) <= len(runs):
            continue
        # Each column has an even number of edges, so the even ones are where dark begins.
        columns, edges = (np.lib.stride_tricks.sliding_window_view(part, len(runs) + 1)[::2] for part in (xs, ys))
        module = np.maximum(edges[:, -1] - edges[:, 0], 1) / MODULES
        fits = np.abs(np.diff(edges) / module[:, None] - runs).max(axis=1) <= TOLERANCE
        found = fits & (columns[:, 0] == columns[:, -1]) & (module >= SMALLEST_MODULE)
        hits += [
            Hit(int(x), int(at[0]), int(at[-1]), code) for x, at in zip(columns[found, 0], edges[found], strict=True)
        ]
    return hits


def scan_strips(rgb, threshold=128):
    """One hit for each strip, at its left edge, in reading order. Strips of a row must overlap in height.

    A strip must be a module wide. One card's guard and some ink on the card below can fool a single column.
    """
    hits = scan_columns(rgb, threshold)
    places = {(hit.x, hit.code, y) for hit in hits for y in range(hit.top - 2, hit.top + 3)}

    def starts_a_strip(hit):
        columns = range(hit.x, hit.x + (hit.bottom - hit.top) // MODULES)
        return (hit.x - 1, hit.code, hit.top) not in places and all((x, hit.code, hit.top) in places for x in columns)

    firsts = sorted(filter(starts_a_strip, hits), key=lambda hit: hit.top)
    rows = []
    for hit in firsts:
        if not rows or hit.top > rows[-1][0].bottom:
            rows.append([])
        rows[-1].append(hit)
    return [sorted(row) for row in rows]
