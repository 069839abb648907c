"""Compare a card's icon with the drawings of our own deck. Captions are left out, as they differ by language."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from weakref import WeakKeyDictionary

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from robots.engine import ACTIONS, NUMBER_CARDS, Card
from vision import geometry
from vision.deck import card_raster, number_raster
from vision.reader.bodies import ink_of
from vision.reader.cards import LEFT_EDGE, LaidCard, Layout, differ_by_ink
from vision.reader.frames import CARD_HEIGHT, Floats, module_size, offsets, point, steps
from vision.reader.pyramid import Pyramid
from vision.reader.strips import Face, code_of

STEP = 1 / 3
SLACK = 3
"""Samples that an icon may lie from its place, each way."""
STRETCHES = (0.92, 1, 1.08)
"""The table's width is known less well than its height."""
OTHER_WIDTHS, FEW_CARDS = (0.8, 1.1, 1.22, 1.36), 2
"""It may be off by this much at the edge of a wide lens, or where so few cards give the table's plane."""
SHARPNESS, BACKGROUND = 0.6, 3.5
"""Samples: what is finer than the first is noise, and what is coarser than the second is light."""
SUSPECT, OURS, SURE = 0.58, 0.68, 0.78
"""Correlations. In generated scenes, classic cards reach 0.54 with our other faces and 0.71 with their own namesakes.
Our own cards reach 0.84, unless something lies on the icon.
"""
LEAD, CLEAR_LEAD, WIDE_LEAD = 0.04, 0.06, 0.25
"""Over the next best face: where the strip agrees, where it can't, and where the face isn't sure either."""
PLAIN_SHAPES, BLOT_LEAD = (Card.LIFE, (1,)), 0.1
"""Any blot can match a heart by 0.8, and any upright stroke a 1. So these need more lead to overrule a strip."""
NO_CAPTION = 0.04
"""Ink along a card's rim. A classic arrow can be a little like one of ours, but has no words under it."""
LEAST_SEEN = 0.7
"""The share of a drawing that must show from under other cards. With less, its score falls."""
CUT_EDGE = 0.5
"""Modules around a card in which its edge and its shadow may lie."""


@dataclass(frozen=True)
class Match:
    face: Face
    score: float
    """A correlation, up to 1."""
    frame: Floats
    """Where the card's strip lies, going by its icon."""


@dataclass(frozen=True, eq=False)
class Window:
    """Where one kind of card has its icon, in modules from the strip's centre."""

    faces: tuple[Face, ...]
    left: float
    right: float
    top: float
    bottom: float

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @cached_property
    def grid(self) -> tuple[Floats, Floats]:
        slack = SLACK * STEP
        return steps(self.left - slack, self.right + slack, STEP), steps(self.top - slack, self.bottom + slack, STEP)

    @cached_property
    def drawings(self) -> Floats:
        """Shape (faces, stretches, height, width), each with a mean of 0 and a length of 1."""
        (us, vs), middle, found = self.grid, np.float32(self.middle[0]), []
        for face in self.faces:
            size = geometry.card_format(face.code) if isinstance(face, Card) else geometry.NUMBER
            scale = 1 / STEP / size.module
            colour = card_raster(face, scale) if isinstance(face, Card) else number_raster(face, scale)
            grey = cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY).astype(np.float32)
            x, y = (geometry.STRIP_MARGIN + size.strip_width / 2) * scale - 0.5, size.height / 2 * scale - 0.5
            for stretch in STRETCHES:
                xs, ys = np.meshgrid(x + (middle + (us - middle) * stretch) / STEP, y + vs / STEP)
                patch = cv2.remap(grey, xs, ys, cv2.INTER_LINEAR, borderValue=(255,))
                found.append(detail(np.asarray(patch, np.float32))[SLACK:-SLACK, SLACK:-SLACK])
        return _unit(np.reshape(found, (len(found), -1))).reshape(len(self.faces), len(STRETCHES), *found[0].shape)

    def covers(self, frame: Floats, cards: Sequence[LaidCard]) -> list[LaidCard]:
        """Those cards that may lie on a part of the icon. One that takes in its middle lies beneath it."""
        if not cards or self is NUMBER:  # A number card is laid last.
            return []
        probes = [(1, *self.middle), *((1, u, v) for u in (self.left, self.right) for v in (self.top, self.bottom))]
        middle, *corners = _lie_on(cards, np.array(probes) @ frame).T
        return list(compress(cards, ~middle & np.any(corners, axis=0)))

    def matches(self, pyramid: Pyramid, frame: Floats, covers: Sequence[LaidCard] = ()) -> list[Match]:
        """One for each face, the best first. What the `covers` hide is left out."""
        patch, drawings = (
            pyramid.patches(frame[None], *self.grid)[0],
            self.drawings.reshape(-1, self.drawings[0, 0].size),
        )
        if covers:
            grid = np.stack([np.ones(patch.shape), *np.meshgrid(*self.grid)], axis=-1).reshape(-1, 3)
            shows = np.float32(1) - _lie_on(covers, grid @ frame).any(axis=0).reshape(patch.shape)
            share = drawings**2 @ shows[SLACK:-SLACK, SLACK:-SLACK].ravel()
            seen, drawings = detail(patch, shows), drawings / np.sqrt(np.maximum(share, LEAST_SEEN))[:, None]
        else:
            seen = detail(patch)
        shifted = sliding_window_view(seen, self.drawings.shape[2:]).reshape((2 * SLACK + 1) ** 2, -1)
        lengths = np.sqrt(np.einsum("ij,ij->i", shifted, shifted)) + 1e-6  # Detail has a mean of about 0.
        scores = drawings @ shifted.T / lengths
        scores = scores.reshape(len(self.faces), len(STRETCHES), -1)
        vs, us = (np.array(np.divmod(scores.max(axis=1).argmax(axis=1), 2 * SLACK + 1)) - SLACK) * STEP
        frames = np.repeat(frame[None], len(self.faces), axis=0)
        frames[:, 0] = point(frame, 0, 0) + np.column_stack([us, vs]) @ frame[1:]
        return sorted(map(Match, self.faces, scores.max(axis=(1, 2)).tolist(), frames), key=lambda match: -match.score)


ACTION = Window(tuple(ACTIONS), 3, 13, -6.3, 4)
QUESTION = Window((Card.COIN, Card.THREATENED, Card.FACE_TO_FACE), 8, 24, -6.3, 4)
BESIDE_A_SLOT = Window(tuple(card for card in Card if card.takes_numbers), 2.7, 7.7, -4.3, 4)
NUMBER = Window(tuple(NUMBER_CARDS), 3, 13, -6, 6)
WINDOWS = (ACTION, QUESTION, BESIDE_A_SLOT, NUMBER)
WINDOW_OF = {face: window for window in WINDOWS for face in window.faces}

_KNOWN: WeakKeyDictionary[Pyramid, dict[tuple[Window, tuple[float, ...]], list[Match]]] = WeakKeyDictionary()
"""Each look at a picture judges most cards again, in nearly the same frames. A finer level is a fresh look."""
ALIKE = np.array([[1], [12], [12]])
"""Frames are the same if their centres round to one module, and their axes to a twelfth."""


def detail(patch: Floats, shows: Floats | float = 1) -> Floats:
    """The drawing's lines and shapes, whatever light falls on them. `shows` is 0 where something hides it."""
    ink = cv2.GaussianBlur(ink_of(patch[None])[0][0] * shows, (0, 0), SHARPNESS)
    return np.asarray((ink - cv2.GaussianBlur(ink, (0, 0), BACKGROUND)) * shows)


def _lie_on(cards: Sequence[LaidCard], points: Floats) -> np.ndarray:
    """Shape (cards, points)."""
    u, v = np.moveaxis(offsets(np.array([card.frame for card in cards]), points), 2, 0)
    halves = np.array([[card.width / 2] for card in cards])
    return np.asarray((np.abs(u - LEFT_EDGE - halves) < halves + CUT_EDGE) & (np.abs(v) < CARD_HEIGHT / 2 + CUT_EDGE))


def is_sure(score: float, lead: float) -> bool:
    """Whether a face alone is enough. A wide lead over the next best makes up for some likeness."""
    return lead > CLEAR_LEAD and score > float(np.interp(lead, (CLEAR_LEAD, WIDE_LEAD), (SURE, OURS)))


def _unit(rows: Floats) -> Floats:
    rows = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))


def follow_icons(pyramid: Pyramid, layout: Layout) -> bool:
    """Note where an icon agrees with its strip, and where it doesn't, take its word. True if any card changed."""
    changed, cards = False, layout.everything
    for card in cards:
        best, second, *_ = _matches(pyramid, card)
        if card.side.face and (covers := (window := WINDOW_OF[card.side.face]).covers(card.frame, cards)):
            partly = window.matches(pyramid, card.frame, covers)
            best, second = partly[:2] if partly[0].score > best.score else (best, second)
        if best.score < OURS and (len(cards) <= FEW_CARDS or card.is_like_a_number) and not card.is_number:
            best, second = _stretched(pyramid, card) or (best, second)
        lead = best.score - second.score
        is_close = lead < (BLOT_LEAD if best.face in PLAIN_SHAPES and second.score > OURS else LEAD)
        stands_out = best.face == card.face and best.face not in PLAIN_SHAPES and lead > WIDE_LEAD
        if best.score < (SUSPECT if stands_out else _enough(best.face, card)) or (
            second.face == card.face and is_close and not card.side.face
        ):
            continue
        changed |= best.face != card.face
        if code_of(best.face) == card.code:
            card.icon_agrees = lead > LEAD
        else:
            card.misread, card.code = card.face, code_of(best.face)
        card.seen, card.is_plain_to_see = best.face, is_sure(best.score, lead)
    return changed


def _stretched(pyramid: Pyramid, card: LaidCard) -> list[Match]:
    """The two best matches, if the face that the strip names is plain to see on a wider or a narrower card."""
    window = WINDOW_OF[card.card]
    tries = (window.matches(pyramid, card.frame * np.array([[1], [width], [1]])) for width in OTHER_WIDTHS)
    best, second, *_ = max(tries, key=lambda matches: matches[0].score)
    return [best, second] if best.face == card.card and best.score > SURE else []


def _enough(face: Face, card: LaidCard) -> float:
    """The correlation from which a face counts. It takes least where a wiped or smudged bar would explain the strip."""
    if face == card.face:
        return OURS
    if WINDOW_OF[face] is BESIDE_A_SLOT:  # So small an icon is like any blot.
        has_a_slot = card.card.takes_numbers or (card.is_laden and face not in PLAIN_SHAPES)
        return OURS if has_a_slot and differ_by_ink(code_of(face), card.code) else SURE
    if WINDOW_OF[face] is ACTION and card.side.body.rim < NO_CAPTION:
        return OURS if differ_by_ink(code_of(face), card.code) else SURE
    return SUSPECT if differ_by_ink(code_of(face), card.code) and isinstance(face, tuple) == card.is_number else SURE


def _matches(pyramid: Pyramid, card: LaidCard) -> list[Match]:
    """With the faces of the card's own kind, and unless that settles it, with the others too. The best first."""
    known = _KNOWN.setdefault(pyramid, {})
    module = float(module_size(card.frame))
    place = (pyramid.level_for(module), round(module), *np.rint(card.frame * ALIKE / round(module)).ravel().tolist())

    def matches(window: Window) -> list[Match]:
        if (window, place) not in known:
            known[window, place] = window.matches(pyramid, card.frame)
        return known[window, place]

    own = WINDOW_OF.get(card.face, NUMBER)
    found = matches(own)
    if found[0].score < SURE and not card.number:
        # An icon beside a slot is so small that much is like it. It needs a number card or a question's strip.
        is_wide = card.is_laden or own is QUESTION
        others = [ACTION] if card.is_number else [ACTION, QUESTION, NUMBER, *[BESIDE_A_SLOT] * is_wide]
        found = found + [match for window in others if window is not own for match in matches(window)]
    return sorted(found, key=lambda match: -match.score)
