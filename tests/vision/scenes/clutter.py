"""Things in the picture that are not cards."""

import cv2
import numpy as np

from tests.vision.scenes.pieces import Piece, bounds, rectangle, rigid
from tests.vision.scenes.programs import pick

DOTS = 4
"""Pixels per millimetre."""
PLASTICS = ((20, 20, 24), (30, 70, 170), (200, 40, 40), (240, 200, 40), (235, 235, 235), (40, 140, 90))
SKINS = ((240, 200, 175), (220, 170, 135), (185, 130, 95), (130, 85, 58), (80, 52, 38))


class Sketch:
    """An RGBA picture, drawn on in millimetres."""

    def __init__(self, width, height):
        self.width, self.height = width, height
        self.pixels = np.zeros((round(height * DOTS), round(width * DOTS), 4), np.uint8)

    def line(self, start, end, thickness, colour):
        start, end = (tuple(round(value * DOTS) for value in point) for point in (start, end))
        cv2.line(self.pixels, start, end, _opaque(colour), max(round(thickness * DOTS), 1))

    def disc(self, centre, diameter, colour):
        self.line(centre, centre, diameter, colour)

    def block(self, left, top, right, bottom, colour):
        self.pixels[round(top * DOTS) : round(bottom * DOTS), round(left * DOTS) : round(right * DOTS)] = _opaque(
            colour
        )

    def piece(self, shadow, *, rounded=False):
        if rounded:
            shade = 1 - 0.45 * np.linspace(-0.8, 1, len(self.pixels))[:, None, None] ** 2
            self.pixels[..., :3] = self.pixels[..., :3] * shade
        outline = rectangle(0, -self.height / 2, self.width, self.height / 2)
        return Piece(self.pixels, rigid(0, -self.height / 2, 0, 1 / DOTS), outline, np.eye(3), shadow)


def _opaque(colour):
    return (*(int(min(value, 255)) for value in colour), 255)


def _pen(rng):
    sketch, colour = Sketch(142, 12), pick(rng, PLASTICS)
    sketch.line((3, 6), (16, 6), 3, (150, 150, 155))
    sketch.line((16, 6), (135, 6), 10, colour)
    ridge = rng.uniform(1.2, 2.6)
    for index in range(rng.integers(0, 8)):
        sketch.block(20 + 2 * ridge * index, 1, 20 + ridge * (2 * index + 1), 11, 255 - np.array(colour))
    sketch.line((100, 5), (134, 5), 2, (205, 205, 210))
    return sketch.piece(2, rounded=True)


def _mug(rng):
    sketch, colour = Sketch(112, 86), np.array(pick(rng, PLASTICS))
    sketch.line((80, 43), (104, 43), 13, colour * 0.9)
    for diameter, shade in ((84, colour), (76, colour * 0.7), (66, pick(rng, ((60, 35, 20), (170, 120, 75))))):
        sketch.disc((43, 43), diameter, shade)
    sketch.line((24, 32), (32, 23), 3, (235, 230, 220))
    return sketch.piece(6)


def _note(rng):
    """Lines of writing or a shop's barcode: dark and light bands on paper, as a strip has."""
    sketch = Sketch(62, 44)
    sketch.block(0, 0, 62, 44, pick(rng, ((238, 238, 235), (250, 235, 130))))
    if rng.random() < 0.5:
        edges = 10 + np.cumsum(rng.integers(1, 5, 44)) * 0.35
        for left, right in edges.reshape(-1, 2):
            sketch.block(left, 10, right, 32, (25, 25, 25))
    else:
        for line in range(6):
            words = "".join(rng.choice(list("etaoin shrdlu HEB"), 20))
            cv2.putText(sketch.pixels, words, (12, 28 + 26 * line), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (30, 30, 70, 255), 2)
    return sketch.piece(0.4)


CLUTTER = {"pen": _pen, "mug": _mug, "note": _note}


def put_beside(rng, piece, others):
    """Lay a piece somewhere among or beside the others, touching none of them."""
    low, high = bounds(others)
    taken = [other.corners.astype(np.float32) for other in others]
    for attempt in range(1000):
        piece.pose = rigid(*rng.uniform(low - 10 - 3 * attempt, high + 10 + 3 * attempt), rng.uniform(0, 360))
        roomy = (piece.corners + 8 * np.sign(piece.corners - piece.corners.mean(axis=0))).astype(np.float32)
        hull = cv2.convexHull(np.concatenate([roomy, piece.corners.astype(np.float32)]))
        if all(cv2.intersectConvexConvex(hull, corners)[0] <= 0 for corners in taken):
            return piece
    raise AssertionError("An endless table has room for everything.")


def finger(rng):
    """Its tip is at the origin, and it points left."""
    width, skin = rng.uniform(12, 19), np.array(pick(rng, SKINS))
    sketch, middle = Sketch(85, width + 2), width / 2 + 1
    sketch.line((middle, middle), (84 - middle, middle), width, skin)
    sketch.line((middle - 1, middle), (middle + 3, middle), 0.6 * width, skin * 0.75 + (70, 55, 55))
    for crease in (24, 26, 47, 49.5, 52):
        sketch.line((crease, middle - width / 4), (crease, middle + width / 4), 0.4, skin * 0.75)
    return sketch.piece(2.5, rounded=True)


def arrow(rng, start, end):
    """As people add to a screenshot, from a card to its child."""
    length, colour = np.linalg.norm(end - start), pick(rng, ((0, 0, 255), (0, 0, 0)))
    sketch = Sketch(length + 1, 7)
    for tail in ((0, 3.5), (length - 4, 1), (length - 4, 6)):
        sketch.line(tail, (length, 3.5), 1, colour)
    piece = sketch.piece(0)
    piece.pose = rigid(*start, np.degrees(np.arctan2(*(end - start)[::-1])))
    return piece
