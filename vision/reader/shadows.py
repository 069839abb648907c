"""Find the shadow that lies on a strip, so that it can be divided out.

A module is read against the paper beside it, which fails where a shadow's edge passes between the two: a gap can even
pass for a bar. But over so short a way an edge is straight, or at most has one corner, and no bar has that shape. So
the shadow and the code are fitted together.

A shadow is four numbers: the direction into it in radians, how far from the strip's centre its two edges lie, and the
logarithm of their softness. Lengths are modules.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np

from vision.reader.bars import BLACK, BLURS, MIDDLES, PAPER, TEMPLATES, US, VS, bars_in
from vision.reader.frames import Floats, steps
from vision.reader.pyramid import Pyramid
from vision.reader.strips import Side, Strip

COLUMNS = np.isin(US, (-0.75, 0, 0.75, 2, 2.5))
"""Three through the bars, and two through the paper beside them."""
CONTRASTS = np.array([0.25, 0.37, 0.5, 0.62, 0.74, 0.86], np.float32)
NO_CORNER = -30
NUDGES = np.array([(0.15, 0.6, 0.6, 0.5)], np.float32) * np.array(list(product((0, -1, 1), repeat=4)), np.float32)
ROUNDS = (1, 1, 0.5, 0.3)
"""The size of the nudges in each."""
HARDEST = np.log(0.7)
RIVALS = 3
DEEPEST = 0.25
"""The share of the light that is left. What is darker may as well be a thing that lies on the card."""
UNEVEN, SPOTLESS, BETTER = 0.2, 0.08, 0.02
"""A shadow is looked for in light as uneven as the first, on a strip with more flaws than the second. It is believed if
it takes the third away."""
BLOT, EXPLAINED = 0.12, 0.7
"""A dip this deep between the bars may be a thing that hides one. It is a shadow's corner if that leaves less than
this share of the misfit. Generated shadows leave up to 0.63, and grey patches 0.89 or more.
"""
UNDECIDED = 0.5
"""The weakest module of a strip that fits two codes alike."""
CLOSE_RIVAL = 1.25
"""Times the best code's error. Under generated shadows, the next code has five times as much even in pale ink."""


@dataclass(frozen=True)
class Shadow:
    light: Floats
    """Shape (VS, US): 1 outside it, and less within."""
    middle: tuple[int, ...]
    """The modules that fit best under it."""
    error: float
    """The sum of squares that is left unexplained."""


def may_be_shaded(side: Side) -> bool:
    return side.face is None and side.bars.unevenness > UNEVEN and (side.bars.flaws > SPOTLESS or side.cost > 0)


def unshaded(pyramid: Pyramid, strip: Strip) -> Strip:
    """The strip as it would read in even light. The very same one if no shadow explains its flaws."""
    patch = pyramid.patches(strip.frame[None], US, VS)[0] + BLACK
    positive, negative = (_unshaded(strip.side(sign), patch[:, ::sign]) for sign in (1, -1))
    return (
        strip if positive is strip.positive and negative is strip.negative else Strip(strip.frame, positive, negative)
    )


def says_the_same(strip: Strip, lifted: Strip) -> bool:
    sides = [(strip.side(sign).bars, lifted.side(sign).bars) for sign in (1, -1)]
    return all(before.middle == after.middle and after.weakest != UNDECIDED for before, after in sides)


def _unshaded(side: Side, patch: Floats) -> Side:
    if not may_be_shaded(side):
        return side
    best, rival, *_ = _shadows_on(patch)
    bars = bars_in(patch / best.light * best.light[:, PAPER].mean())
    if bars.flaws + bars.patchiness > side.bars.flaws + side.bars.patchiness - BETTER:
        return side
    if side.bars.blot > BLOT and bars.misfit > EXPLAINED * side.bars.misfit:
        return side
    is_clear = bars.middle == best.middle and rival.error > CLOSE_RIVAL * best.error
    return replace(side, bars=bars if is_clear else replace(bars, weakest=UNDECIDED))


def _shadows_on(patch: Floats) -> list[Shadow]:
    """The best shadow for each of the likeliest codes, best first. The patch has the paper on its positive side."""
    seen, (shadows, shade, papers, sums) = patch[:, COLUMNS].ravel(), _first_guesses()
    explained = _fit(seen, papers, shade, sums)[0].reshape(len(MIDDLES), -1)
    codes = np.argsort(-explained.max(axis=1))[:RIVALS]
    found = [_refined(seen, code, shadows[explained[code].argmax() % len(shadows)]) for code in codes.tolist()]
    return sorted(found, key=lambda shadow: shadow.error)


def _refined(seen: Floats, code: int, shadow: Floats) -> Shadow:
    papers = _papers(TEMPLATES.reshape(len(BLURS), len(MIDDLES), -1)[:, code], CONTRASTS)
    for size in ROUNDS:
        tries = shadow + size * NUDGES
        shade = _shade(tries, US[COLUMNS])
        explained, depths = _fit(seen, papers, shade, _sums(papers, shade))
        best = np.unravel_index(explained.argmax(), explained.shape)
        shadow = tries[best[1]]
    light = 1 - min(depths[best], 1 - DEEPEST) * _shade(shadow[None], US).reshape(len(VS), len(US))
    return Shadow(light, tuple(MIDDLES[code].tolist()), float(seen @ seen - explained[best]))


@cache
def _first_guesses() -> tuple[Floats, Floats, Floats, tuple[Floats, Floats]]:
    """Edges all over the strip, and corners with their tips on it."""
    turns, softness = np.radians(steps(0, 345, 15)), np.log(2)
    edges = [(turn, at, NO_CORNER, soft) for turn in turns for at in steps(-6, 6, 0.75) for soft in (0.3, 1.6)]
    corners = [
        (turn, u * np.cos(turn) + v * np.sin(turn), v * np.cos(turn) - u * np.sin(turn), softness)
        for turn, u, v in product(turns[::2], steps(-3, 4.5, 1.5), steps(-6, 6, 1.5))
    ]
    shadows = np.array(edges + corners, np.float32)
    shade = _shade(shadows, US[COLUMNS])
    papers = _papers(TEMPLATES.reshape(len(BLURS), len(MIDDLES), -1)[len(BLURS) // 2], CONTRASTS[::2])
    return shadows, shade, papers, _sums(papers, shade)


def _shade(shadows: Floats, us: Floats) -> Floats:
    """Shape (shadows, samples): from 0 in the light to 1 in the shadow."""
    u, v = (axis.ravel() for axis in np.meshgrid(us, VS))
    turn, first, second, softness = shadows.T[..., None]
    inside = np.minimum(u * np.cos(turn) + v * np.sin(turn) - first, v * np.cos(turn) - u * np.sin(turn) - second)
    return np.asarray(np.clip(inside / np.exp(np.maximum(softness, HARDEST)) + 0.5, 0, 1), np.float32)


def _papers(templates: Floats, contrasts: Floats) -> Floats:
    """Shape (templates * contrasts, samples): the share of the light that a printed strip gives back."""
    ink = templates[:, None, :, None] * contrasts[:, None, None] * (US[COLUMNS] < 1)
    return np.asarray(1 - ink.reshape(len(templates) * len(contrasts), -1))


def _sums(papers: Floats, shade: Floats) -> tuple[Floats, Floats]:
    """For each paper and shade, the shade's mean and its spread about that, both weighted by the paper."""
    weights = papers**2
    total = weights.sum(axis=1, keepdims=True)
    mean = weights @ shade.T / total
    return mean, np.maximum(weights @ (shade**2).T - total * mean**2, 0.1)


def _fit(seen: Floats, papers: Floats, shade: Floats, sums: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
    """Least squares of `light * paper * (1 - depth * shade)` for each pair: what it explains, and the depth."""
    mean, spread = sums
    total, plain = (papers**2).sum(axis=1, keepdims=True), papers @ seen[:, None]
    loss = np.maximum(plain * mean - (papers * seen) @ shade.T, 0) / spread
    return plain**2 / total + loss**2 * spread, loss / (plain / total + loss * mean)
