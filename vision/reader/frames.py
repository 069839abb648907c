"""Frames: how a strip lies in the picture.

A frame has shape (3, 2): the strip's centre, one module across it, and one module along it, each as (x, y) in pixels
of the full upright picture. The point `u` modules across and `v` along is `[1, u, v] @ frame`. Once a card's
direction is known, `u` runs to its right and `v` down it.
"""

import numpy as np
from numpy.typing import NDArray

from vision import geometry

Floats = NDArray[np.floating]
Pixels = NDArray[np.uint8]

MODULE_MM = geometry.WIDE.module
STRIP_WIDTH = geometry.WIDE.strip_width / MODULE_MM
STRIP_LENGTH = geometry.MODULES
CARD_HEIGHT = geometry.WIDE.height / MODULE_MM
NUMBER_SCALE = geometry.NUMBER.module / MODULE_MM


def steps(first: float, last: float, step: float) -> Floats:
    """Evenly spaced positions, with both ends."""
    return np.arange(first, last + step / 2, step, dtype=np.float32)


def module_size(frames: Floats) -> Floats:
    """Pixels per module along the strip, for one frame or a stack."""
    return np.asarray(np.hypot(frames[..., 2, 0], frames[..., 2, 1]))


def point(frame: Floats, u: float, v: float) -> Floats:
    return np.asarray(frame[..., 0, :] + u * frame[..., 1, :] + v * frame[..., 2, :])


def box(frame: Floats, left: float, right: float, half_height: float) -> Floats:
    """The corners of a rectangle in the frame, from its top left and clockwise: shape (4, 2)."""
    corners = [(1, left, -half_height), (1, right, -half_height), (1, right, half_height), (1, left, half_height)]
    return np.asarray(np.array(corners) @ frame)


def flipped(frames: Floats, across: int, along: int) -> Floats:
    return np.asarray(frames * np.array([[1], [across], [along]]))


def offsets(frames: Floats, points: Floats) -> Floats:
    """Where each of M points lies in each of N frames, as (u, v): shape (N, M, 2)."""
    return np.asarray((points[None] - frames[:, :1]) @ np.linalg.inv(frames[:, 1:]))


def handedness(frames: Floats) -> Floats:
    """The area of a square module in pixels: positive as printed, negative in a mirror."""
    return np.asarray(frames[..., 1, 0] * frames[..., 2, 1] - frames[..., 1, 1] * frames[..., 2, 0])
