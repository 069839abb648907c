"""Where the camera is, and the table as it sees it."""

from dataclasses import dataclass

import cv2
import numpy as np

from tests.vision.scenes.pieces import rectangle, rigid, through
from tests.vision.scenes.programs import pick
from vision.geometry import MODULES

SMALLEST_MODULE = 3.0
"""Pixels, for the smallest strip in the picture."""
PIXEL_BUDGET = 2_000_000
"""Keeps scenes quick. A large layout passes it, as its strips never go below the smallest module."""
CENTRES = rigid(0.5, 0.5)
"""OpenCV puts whole coordinates at the centres of pixels; our matrices put them at the corners."""


@dataclass
class View:
    matrix: np.ndarray
    """From the table's millimetres to pixels."""
    size: tuple[int, int]
    module_px: float


def aim(rng, cards, extras, *, turn, tilt, mirrored, module_px=None, frame=None, scale=1.0, also=()):
    """A view that holds all the cards and at least the middle of each extra, and `also` these points.

    `frame` is its width over its height.
    """
    points = np.concatenate([*(card.corners for card in cards), *also])
    low, high = points.min(axis=0), points.max(axis=0)
    axis = rng.uniform(0, 2 * np.pi)
    lean, _ = cv2.Rodrigues(np.radians(tilt) * np.array([np.cos(axis), np.sin(axis), 0]))
    # A phone's main lens takes in about 65°, so it stands off by at least the width of what it shows.
    distance = max(np.linalg.norm(high - low) * rng.uniform(1, 1.8), 220)
    matrix = np.c_[lean[:, :2], [0, 0, distance]] @ rigid(*(-(low + high) / 2))
    matrix = np.diag([-1 if mirrored else 1, 1, 1]) @ rigid(0, 0, turn) @ np.diag([distance, distance, 1]) @ matrix

    points = [card.corners for card in cards] + [extra.corners.mean(axis=0, keepdims=True) for extra in extras]
    seen = through(matrix, np.concatenate([*points, *also]))
    low, high = seen.min(axis=0), seen.max(axis=0)
    rim = 4 + rng.uniform(0.01, 0.12, (2, 2)) * (high - low)
    low, span = low - rim[0], high - low + rim.sum(axis=0)
    spare = np.maximum(span, span[::-1] / pick(rng, (4 / 3, 4 / 3, 16 / 9))) - span
    before = rng.uniform(0.2, 0.8)
    if frame:
        spare, before = 1.06 * np.maximum(span, span[::-1] * (frame, 1 / frame)) - span, 0.5
    low, span = low - spare * before, span + spare

    module = min(_module(through(matrix, card.strip)) for card in cards)
    if module_px is None:
        wanted = scale * SMALLEST_MODULE * np.exp(rng.uniform(0, np.log(4)))
        module_px = max(min(wanted, module * np.sqrt(PIXEL_BUDGET / span.prod())), SMALLEST_MODULE)
    zoom = module_px / module
    return View(rigid(*(-low * zoom), 0, zoom) @ matrix, tuple(int(side) for side in np.ceil(span * zoom)), module_px)


def _module(strip):
    return np.linalg.norm(strip[3] - strip[0]) / MODULES


def crop_below(view, point):
    """End the picture at a point of the table, on the side that the bottom row is on."""
    at, below = through(view.matrix, [point, point + np.array([0, 1])])
    axis = int(np.argmax(np.abs(below - at)))
    size, shift, edge = list(view.size), [0, 0], int(at[axis])
    if below[axis] > at[axis]:
        size[axis] = edge
    else:
        size[axis], shift[axis] = size[axis] - edge, -edge
    return View(rigid(*shift) @ view.matrix, tuple(size), view.module_px)


def crop_beyond(view, point, cards):
    """End the picture at a point of the table, on the side where it lies furthest out, but keep the cards whole."""
    seen, (at,) = through(view.matrix, np.concatenate([card.corners for card in cards])), through(view.matrix, [point])
    inner = np.array([seen.min(axis=0), seen.max(axis=0)]) + 4 * view.module_px * np.array([[-1], [1]])
    beyond = (at - inner) * [[-1], [1]]
    side, axis = np.unravel_index(beyond.argmax(), (2, 2))
    box = np.array([(0, 0), view.size])
    box[side, axis] = np.clip(at[axis] if beyond.max() > 0 else inner[side, axis], 0, view.size[axis])
    return View(rigid(*-box[0]) @ view.matrix, tuple((box[1] - box[0]).tolist()), view.module_px)


def _warp(pixels, matrix, size, **options):
    return cv2.warpPerspective(pixels, np.linalg.inv(CENTRES) @ matrix @ CENTRES, size, **options)


def render(view, table, pieces, light):
    """RGB pixels in even light. `light` is the direction, on the table, in which shadows fall."""
    tile, to_table = table
    image = _warp(tile, view.matrix @ to_table, view.size, borderMode=cv2.BORDER_REFLECT)
    for piece in pieces:
        _draw(image, view, piece, light)
    return image


def _draw(image, view, piece, light):
    height, width = piece.pixels.shape[:2]
    matrix = view.matrix @ piece.pose @ piece.to_own
    quad = through(matrix, rectangle(0, 0, width, height))
    zoom = np.sqrt(cv2.contourArea(quad.astype(np.float32)) / (width * height))
    shadow_px = piece.shadow * zoom / piece.to_own[0, 0]
    left, top = np.maximum(quad.min(axis=0) - 3 * shadow_px - 2, 0).astype(int)
    right, bottom = np.minimum(quad.max(axis=0) + 3 * shadow_px + 2, view.size).astype(int)
    if right <= left or bottom <= top:
        return
    pixels = piece.pixels
    if zoom < 0.7:
        # A sensor's pixel averages over its area, where warping alone would take point samples.
        smaller = max(round(width * zoom * 1.3), 1), max(round(height * zoom * 1.3), 1)
        pixels = cv2.resize(pixels, smaller, interpolation=cv2.INTER_AREA)
        matrix = matrix @ np.diag([width / smaller[0], height / smaller[1], 1])
    patch, size = image[top:bottom, left:right], (right - left, bottom - top)
    seen = _warp(pixels, rigid(-left, -top) @ matrix, size)
    cover = seen[..., 3].astype(np.float32) / 255
    if piece.shadow:
        blur = 2 * round(shadow_px) + 1
        shade = cv2.blur(cv2.warpAffine(cover, rigid(*(light * shadow_px))[:2], size), (blur, blur))
        patch[:] = cv2.blendLinear(np.zeros_like(patch), patch, 0.4 * shade, 1 - 0.4 * shade)
    patch[:] = cv2.blendLinear(cv2.cvtColor(seen, cv2.COLOR_RGBA2RGB), patch, cover, 1 - cover)
