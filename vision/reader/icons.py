"""Compare a card's icon with the drawings of our own deck. A wiped bar leaves a valid strip: only the icon can tell."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from robots.engine import NUMBER_CARDS, Card
from vision import geometry
from vision.deck import card_raster, number_raster
from vision.reader.bodies import ink_of
from vision.reader.cards import Face, LaidCard, Layout
from vision.reader.frames import NUMBER_SCALE, Floats, steps
from vision.reader.pyramid import Pyramid

STEP = 1 / 3
SLACK = 3
"""Samples that an icon may lie from its place, each way."""
STRETCHES = (0.93, 1, 1.07)
"""The table's width is known less well than its height."""
LEFT, HALF_HEIGHT = 3, 6
RIGHTS = {"slot": 7.7, "narrow": 12.7, "wide": 22}
"""Modules from the strip's centre to the end of what is compared. Beyond a slot's edge lies the number card."""
SHARPNESS, BACKGROUND = 0.6, 3.5
"""Samples: what is finer than the first is noise, and what is coarser than the second is light."""
OURS = 0.65
"""Classic cards match our drawings by less than this."""
OURS_PLAIN = 0.55
"""And they match those of our cards that have no slot by less than this, unless it is the same card."""
LEAD, CLEAR_LEAD = 0.04, 0.25

EVERY_FACE: tuple[Face, ...] = (*Card, *NUMBER_CARDS)
FACES = {
    "slot": tuple(card for card in Card if card.takes_numbers),
    "narrow": EVERY_FACE,
    "wide": EVERY_FACE,
}
"""So little of other cards' icons falls beside a slot that anything would be like them there."""


@dataclass(frozen=True)
class Likeness:
    """Correlations with our drawings, up to 1."""

    own: float
    rival: float
    rival_face: Face

    @property
    def confirms(self) -> bool:
        return self.own > OURS and self.own > self.rival + LEAD

    @property
    def contradicts(self) -> bool:
        plain = isinstance(self.rival_face, Card) and not self.rival_face.takes_numbers
        return self.rival > max(OURS, self.own) or (plain and self.rival > max(OURS_PLAIN, self.own + CLEAR_LEAD))


def _detail(patch: Floats) -> Floats:
    """The drawing's lines and shapes, whatever light falls on them."""
    ink = cv2.GaussianBlur(ink_of(patch[None])[0][0], (0, 0), SHARPNESS)
    return np.asarray(ink - cv2.GaussianBlur(ink, (0, 0), BACKGROUND))


def _grid(right: float) -> tuple[Floats, Floats]:
    slack = SLACK * STEP
    return steps(LEFT - slack, right + slack, STEP), steps(-HALF_HEIGHT - slack / 3, HALF_HEIGHT + slack / 3, STEP)


def _unit(rows: Floats) -> Floats:
    rows = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))


def _drawings() -> dict[str, Floats]:
    """For each region, shape (faces * stretches, samples)."""
    found: dict[str, list[Floats]] = {region: [] for region in RIGHTS}
    for face in EVERY_FACE:
        size = geometry.card_format(face.code) if isinstance(face, Card) else geometry.NUMBER
        scale = 1 / STEP / size.module
        colour = card_raster(face, scale) if isinstance(face, Card) else number_raster(face, scale)
        grey = cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY).astype(np.float32)
        x, y = (geometry.STRIP_MARGIN + size.strip_width / 2) * scale - 0.5, size.height / 2 * scale - 0.5
        for region, right in RIGHTS.items():
            us, vs = _grid(right)
            for stretch in STRETCHES if face in FACES[region] else ():
                xs, ys = np.meshgrid(np.float32(x) + us * (stretch / STEP), np.float32(y) + vs / STEP)
                patch = cv2.remap(grey, xs, ys, cv2.INTER_LINEAR, borderValue=(255,))
                found[region].append(_detail(np.asarray(patch, np.float32))[SLACK:-SLACK, SLACK:-SLACK].ravel())
    return {region: _unit(np.array(rows)) for region, rows in found.items()}


DRAWINGS = _drawings()


def likeness(pyramid: Pyramid, card: LaidCard) -> Likeness:
    if card.is_number:
        scores = _scores(pyramid, card, "narrow")
    elif card.card.takes_numbers:
        scores = _scores(pyramid, card, "slot")
    else:
        scores = _scores(pyramid, card, "narrow" if card.card.is_action else "wide")
        if card.is_laden:
            scores |= _scores(pyramid, card, "slot")
    own = scores.pop(card.face, 0)
    rival = max(scores, key=scores.__getitem__)
    return Likeness(own, scores[rival], rival)


def _scores(pyramid: Pyramid, card: LaidCard, region: str) -> dict[Face, float]:
    detail = _detail(pyramid.patches(card.frame[None], *_grid(RIGHTS[region]))[0])
    shifted = sliding_window_view(detail, (detail.shape[0] - 2 * SLACK, detail.shape[1] - 2 * SLACK))
    scores = _unit(shifted.reshape((2 * SLACK + 1) ** 2, -1)) @ DRAWINGS[region].T
    faces = FACES[region]
    return dict(zip(faces, scores.max(axis=0).reshape(len(faces), -1).max(axis=1).tolist(), strict=True))


def follow_icons(pyramid: Pyramid, layout: Layout) -> bool:
    """Note where an icon agrees with its strip, and where it doesn't, take its word. True if any card changed."""
    for card in layout.everything:
        icon = likeness(pyramid, card)
        card.icon_agrees = icon.confirms
        if icon.contradicts:
            seen = icon.rival_face
            code = seen.code if isinstance(seen, Card) else NUMBER_CARDS.index(seen)
            if code != card.code:
                card.misread, card.code = card.face, code
            elif not card.is_number:
                card.size = min(card.size, NUMBER_SCALE)  # A number card, though it lies on no slot.
    return any(card.misread is not None for card in layout.everything)
