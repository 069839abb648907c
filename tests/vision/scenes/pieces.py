"""Anything flat that lies on the table: a card, a pen, a finger."""

from dataclasses import dataclass

import cv2
import numpy as np

from robots.engine import Card
from vision.geometry import CardFormat


def rigid(x, y, degrees=0.0, scale=1.0):
    """The 3×3 matrix that scales, turns clockwise, then moves."""
    cos, sin = scale * np.cos(np.radians(degrees)), scale * np.sin(np.radians(degrees))
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def through(matrix, points):
    """Points of shape (n, 2), mapped by a 3×3 matrix."""
    return cv2.perspectiveTransform(np.array(points, np.float64).reshape(-1, 1, 2), matrix).reshape(-1, 2)


def rectangle(left, top, right, bottom):
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float64)


@dataclass(eq=False)
class Piece:
    """A card's own millimetres start at the middle of its strip's left edge."""

    pixels: np.ndarray
    """RGBA."""
    to_own: np.ndarray
    """From those pixels, with whole numbers at their corners, to the piece's own millimetres."""
    outline: np.ndarray
    """Corners in its own millimetres."""
    pose: np.ndarray
    """From its own millimetres to the table's."""
    shadow: float = 0.3
    """How far it stands off the table, in millimetres."""
    card: Card | tuple | None = None
    """A card, a number card's numbers (none for a blank one), or None for clutter."""
    size: CardFormat | None = None
    deck: str = ""
    place: int | None = None
    """Its card's place in the program, also for a number card."""
    row: int | None = None

    @property
    def corners(self):
        return through(self.pose, self.outline)

    @property
    def strip(self):
        """The strip's corners on the table, clockwise from its top left."""
        half = self.size.strip_height / 2
        return through(self.pose, rectangle(0, -half, self.size.strip_width, half))

    def touches(self, other):
        return cv2.intersectConvexConvex(np.float32(self.corners), np.float32(other.corners))[0] > 0


def bounds(pieces):
    """The top left and the bottom right corner of a box around the pieces."""
    corners = np.concatenate([piece.corners for piece in pieces])
    return corners.min(axis=0), corners.max(axis=0)


def move(pieces, x, y):
    for piece in pieces:
        piece.pose = rigid(x, y) @ piece.pose
