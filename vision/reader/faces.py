"""Find our own cards by their faces, where glare or a neighbour hides the strip.

Other cards have given the table's plane, so in the view from above a face has one size and nearly one direction.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.reader.bars import read_bars
from vision.reader.bodies import STEP, ink_of
from vision.reader.cards import LaidCard, Layout
from vision.reader.frames import (
    CARD_HEIGHT,
    NUMBER_SCALE,
    Floats,
    Pixels,
    box,
    flipped,
    handedness,
    offsets,
    point,
    steps,
)
from vision.reader.icons import (
    ACTION,
    BESIDE_A_SLOT,
    NUMBER,
    OURS,
    PLAIN_SHAPES,
    SURE,
    WINDOW_OF,
    WINDOWS,
    Match,
    Window,
    detail,
    is_sure,
)
from vision.reader.overhead import DETAIL, Overhead
from vision.reader.pyramid import Pyramid
from vision.reader.strips import Strip, code_of, strips_at

AROUND = 2.5 * CARD_HEIGHT
"""Modules beyond the cards that are known."""
COARSE = 2
"""The first look has one sample for this many of the view's, each way."""
RIM = 2
"""Samples around a drawing that the first look leaves out, as a dark table would outweigh a pale icon."""
WORTH_A_LOOK, WORTH_FITTING = 0.52, 0.58
"""Correlations: in the coarse view, and at the best of the first few turns."""
SURE_OF_A_PLAIN_SHAPE = 0.86
SOME_BARS, WORST_REMAINS = 0.25, 0.35
"""The least contrast and the most misfit of a half-hidden strip that still has a say."""
FAINTEST_DETAIL = 0.01
MOST_LOOKED_AT = 24
LEFT_OF_A_NUMBER = (-11, -3, 3.5)
"""Modules from its strip: where the middle of its card's icon may be, from left to right, and up or down."""
CAPTION = steps(4, 12, STEP), steps(4, 7, STEP)
"""Modules from an action's strip: where it has words, in whatever language."""
WHOLE_FACE = 0.88
SHIFTS = [(u, v) for u in (-4, -2, 0, 2, 4) for v in (-2, 0, 2) if u or v]
"""Modules. Each arrow has its robot's head in another place, so a part of one may be a part of another, shifted."""
TURNS, NUDGES = np.radians([0, -7, 7]), (*np.exp(1j * np.radians([-4, 4, -2, 2])), 0.95, 1.05)


def strips_by_face(pyramid: Pyramid, layout: Layout, spares: Sequence[LaidCard]) -> list[Strip]:
    """A strip for each face that is plain to see, and is not yet that of a card in the layout."""
    known = [card for card in (*layout.everything, *spares) if card.icon_agrees]
    fitted = (_fitted(pyramid, window, frame, known) for window, frame in _rough_places(pyramid, layout, known))
    kept: list[Match] = []
    # A robot's head is a part of several icons, so the bigger of two faces in one place is the card's.
    for match in sorted(filter(None, fitted), key=lambda match: -WINDOW_OF[match.face].drawings[0].size * match.score):
        if not any(_covers(other, _middle(match.frame, WINDOW_OF[match.face])) for other in kept):
            kept.append(match)
    return [_as_strip(pyramid, match) for match in kept]


def _middle(frame: Floats, window: Window) -> Floats:
    return point(frame, *window.middle)


def _covers(match: Match, place: Floats) -> bool:
    window, (u, v) = WINDOW_OF[match.face], offsets(match.frame[None], place[None])[0, 0]
    return bool(window.left < u < window.right and window.top < v < window.bottom)


def _rough_places(pyramid: Pyramid, layout: Layout, known: list[LaidCard]) -> list[tuple[Window, Floats]]:
    overhead = Overhead(pyramid, layout, AROUND)
    if min(overhead.view.shape) < 2 * CARD_HEIGHT * DETAIL / COARSE:
        return []
    seen = _shrunk(detail(overhead.view.astype(np.float32)), 1 / COARSE)

    def marked(outlines: list[Floats]) -> Pixels:
        mask = np.zeros(seen.shape, np.uint8)
        for outline in outlines:
            cv2.fillConvexPoly(mask, overhead.samples(layout.table.place(outline)) // COARSE, (1,))
        return mask

    explained = [card for card in known if card.is_number or not card.card.takes_numbers or card.number in known]
    seen *= 1 - marked([card.outline for card in explained])
    unknown = 1 - marked([box(card.frame, -1, WINDOW_OF[card.face].right, CARD_HEIGHT / 2) for card in known])
    # Much is like the small icon beside a slot, so it is looked for only to the left of a number card.
    # Without its card, a classic number card passes for an action or a question, and one of ours may for a spare.
    numbers = [card for card in (*layout.everything, *known) if card.is_number or not card.icon_agrees]
    beside_numbers = marked([box(card.frame, *LEFT_OF_A_NUMBER) for card in numbers])
    found = []
    for window in WINDOWS:
        size, where = NUMBER_SCALE if window is NUMBER else 1, unknown * (window is not BESIDE_A_SLOT or beside_numbers)
        if not where.any():
            continue
        scores = where * _likeness(
            seen, [_shrunk(drawn[RIM:-RIM, RIM:-RIM], size / COARSE) for drawn in window.drawings[:, 1]]
        )
        ys, xs = np.nonzero((scores > WORTH_A_LOOK) & (scores == cv2.dilate(scores, np.ones((9, 9), np.uint8))))
        for rank, at in enumerate(np.argsort(-scores[ys, xs])[:MOST_LOOKED_AT]):
            strip = overhead.places(COARSE * np.array([xs[at], ys[at]])) - size * np.array(window.middle)
            found.append((rank, window, np.array([strip, (size, 0), (0, size)])))
    # Each kind of face takes its turn, as the edges of cards are like digits by the dozen.
    best = sorted(found, key=lambda place: place[0])[:MOST_LOOKED_AT]
    return [(window, layout.table.frames_in_picture(frame[None])[0]) for _, window, frame in best]


def _shrunk(image: Floats, factor: float) -> Floats:
    return np.asarray(cv2.resize(image, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA), np.float32)


def _likeness(seen: Floats, drawings: list[Floats]) -> Floats:
    """At each sample, the best correlation with a drawing that is centred there."""
    best = np.zeros_like(seen)
    for drawing in drawings:
        np.maximum(best, cv2.filter2D(seen, -1, drawing / np.linalg.norm(drawing)), out=best)
    power = cv2.blur(seen**2, drawings[0].shape[::-1]) + FAINTEST_DETAIL**2
    return np.asarray(best / np.sqrt(power * drawings[0].size))


def _turned(frame: Floats, window: Window, by: complex) -> Floats:
    """Turned and scaled about the icon's middle."""
    axes = np.array([[by.real, by.imag], [-by.imag, by.real]]) @ frame[1:]
    return np.vstack([_middle(frame, window) - window.middle @ axes, axes])


def _fitted(pyramid: Pyramid, window: Window, frame: Floats, known: list[LaidCard]) -> Match | None:
    """The face there, if it is sure, or nearly so and what is left of the strip agrees."""
    covers = window.covers(frame, known)

    def tried(frame: Floats, by: complex) -> list[Match]:
        return window.matches(pyramid, _turned(frame, window, by), covers)

    best = max((tried(frame, by) for by in np.exp(1j * TURNS)), key=lambda matches: matches[0].score)
    if best[0].score < WORTH_FITTING:
        return None
    for by in NUDGES:
        best = max(best, tried(best[0].frame, by), key=lambda matches: matches[0].score)
    if best[0].score < OURS:
        return None
    if window is ACTION and (covers or best[0].score < WHOLE_FACE):
        shifted = (np.vstack([point(best[0].frame, u, v), best[0].frame[1:]]) for u, v in SHIFTS)
        best = best + [match for frame in shifted for match in window.matches(pyramid, frame, covers)]
    match = max(best, key=lambda each: each.score)
    second = max((each for each in best if each.face != match.face), key=lambda each: each.score)
    # Turned, one arrow is much like another. But then the caption lies on another side.
    turned = [tried(match.frame, by)[0] for by in (1j, -1, -1j)]
    rivals = [rival for rival in turned if window is not ACTION or not _is_better_captioned(pyramid, match, rival)]
    lead = match.score - max(rival.score for rival in (second, *rivals))
    if is_sure(match.score, lead) and (match.face not in PLAIN_SHAPES or match.score > SURE_OF_A_PLAIN_SHAPE):
        return match
    bars = read_bars(pyramid, pyramid, match.frame[None])[0][0]
    vouches = bars.code(1) == code_of(match.face) and bars.contrast > SOME_BARS and bars.misfit < WORST_REMAINS
    return match if vouches and lead > 0 and (match.score > SURE or any(bars.middle)) else None


def _is_better_captioned(pyramid: Pyramid, match: Match, rival: Match) -> bool:
    """Lettering has many strokes along its line, where a margin or a card's edge has none."""
    ink = ink_of(pyramid.patches(np.array([match.frame, rival.frame]), *CAPTION))[0]
    own, other = np.abs(np.diff(ink, axis=2)).mean(axis=(1, 2))
    return bool(match.score > rival.score and own > other)


def _as_strip(pyramid: Pyramid, match: Match) -> Strip:
    if handedness(match.frame) > 0:
        (strip,) = strips_at(pyramid, match.frame[None])
        return replace(strip, positive=replace(strip.positive, face=match.face))
    (strip,) = strips_at(pyramid, flipped(match.frame, -1, 1)[None])
    return replace(strip, negative=replace(strip.negative, face=match.face))
