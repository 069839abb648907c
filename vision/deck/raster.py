"""Our artwork as pixels."""

import io
import math

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from robots.engine import Card, Program
from robots.messages import ENGLISH, Language
from vision.deck.faces import card_face, number_face
from vision.deck.layout import lay_out, tree_drawing
from vision.deck.shapes import Drawing, Shape, place
from vision.deck.svg import PAGE_RIM
from vision.geometry import NUMBER, card_format

Pixels = NDArray[np.uint8]

SAMPLES_PER_MM = 16
"""OpenCV draws lines a whole number of pixels thick, so shapes are drawn about this finely and then averaged."""
SUBPIXEL_BITS = 4
_T = np.linspace(0, 1, 17)[1:, None]
CURVE_WEIGHTS = np.hstack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])
"""Shape (16, 4): turns a cubic curve's four control points into 16 points along it."""

PNG_PIXELS_PER_MM = 6.0
PNG_PIXELS = 16_000_000
PNG_SIDE = 12_000
"""A large program is drawn smaller to fit these. The largest still gets 3 pixels per module."""


def card_raster(card: Card, pixels_per_mm: float, language: Language = ENGLISH) -> Pixels:
    """The printed card with its slot empty, as RGB of shape (height, width, 3).

    The corner of pixel (0, 0) is the card's top left corner, and the strip starts `STRIP_MARGIN` to the right of it.
    """
    size = card_format(card.code)
    return paint(card_face(card, language), size.width, size.height, pixels_per_mm)


def number_raster(numbers: tuple[int, ...], pixels_per_mm: float) -> Pixels:
    """A number card, as `card_raster` gives the others."""
    return paint(number_face(tuple(numbers)), NUMBER.width, NUMBER.height, pixels_per_mm)


def program_png(program: Program, language: Language = ENGLISH) -> bytes:
    """The program laid out in our cards, on white."""
    layout = lay_out(program)
    width, height = layout.width + 2 * PAGE_RIM, layout.height + 2 * PAGE_RIM
    scale = min(PNG_PIXELS_PER_MM, math.sqrt(PNG_PIXELS / (width * height)), PNG_SIDE / max(width, height))
    pixels = paint(place(tree_drawing(layout, language), PAGE_RIM, PAGE_RIM), width, height, scale)
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, "PNG", compress_level=3, dpi=(scale * 25.4, scale * 25.4))
    return stream.getvalue()


def paint(drawing: Drawing, width: float, height: float, pixels_per_mm: float) -> Pixels:
    """A drawing on white, as RGB of shape (height, width, 3)."""
    canvas = np.full((max(round(height * pixels_per_mm), 1), max(round(width * pixels_per_mm), 1), 3), 255, np.uint8)
    for shape in drawing:
        _paint_shape(canvas, shape, pixels_per_mm)
    return canvas


def _paint_shape(canvas: Pixels, shape: Shape, scale: float) -> None:
    lines = [line * scale for line in _polylines(shape)]
    points, reach = np.concatenate(lines), shape.width * scale / 2 + 1
    corner = np.maximum(np.floor(points.min(axis=0) - reach), 0).astype(int)
    across, down = np.minimum(np.ceil(points.max(axis=0) + reach), canvas.shape[1::-1]).astype(int) - corner
    if across <= 0 or down <= 0:
        return
    fine = max(math.ceil(SAMPLES_PER_MM / scale), 2)
    # OpenCV puts whole coordinates at the centres of pixels; ours are at their corners.
    fixed = [np.round(((line - corner) * fine - 0.5) * (1 << SUBPIXEL_BITS)).astype(np.int32) for line in lines]
    patch = canvas[corner[1] : corner[1] + down, corner[0] : corner[0] + across]
    if shape.fill:
        mask = np.zeros((down * fine, across * fine), np.uint8)
        cv2.fillPoly(mask, fixed, (255,), cv2.LINE_8, SUBPIXEL_BITS)
        _blend(patch, mask, shape.fill)
    if shape.stroke:
        mask = np.zeros((down * fine, across * fine), np.uint8)
        thickness = max(round(shape.width * scale * fine) - 1, 1)
        cv2.polylines(mask, fixed, False, (255,), thickness, cv2.LINE_8, SUBPIXEL_BITS)
        _blend(patch, mask, shape.stroke)


def _blend(patch: Pixels, mask: Pixels, colour: str) -> None:
    cover = cv2.resize(mask, patch.shape[1::-1], interpolation=cv2.INTER_AREA)[..., None] * np.float32(1 / 255)
    ink = np.frombuffer(bytes.fromhex(colour[1:]), np.uint8).astype(np.float32)
    patch[:] = patch + (ink - patch) * cover + 0.5


def _polylines(shape: Shape) -> list[NDArray[np.float64]]:
    """One array of shape (points, 2) for each unbroken line."""
    lines: list[list[tuple[float, float]]] = []
    for command, points in shape.steps:
        if command == "M":
            lines.append([points[0]])
        elif command == "C":
            lines[-1] += (CURVE_WEIGHTS @ np.array([lines[-1][-1], *points])).tolist()
        else:
            lines[-1].append(points[0] if command == "L" else lines[-1][0])
    return [np.array(line) for line in lines]
