"""The shapes that all our artwork is made of. SVG, PDF and raster each know how to paint a list of them.

Lengths are millimetres, y runs down, and every line has round ends and corners.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

Point = tuple[float, float]
Step = tuple[str, tuple[Point, ...]]
"""M (move) or L (line) with one point, C (cubic curve) with three, or Z (close) with none."""

INK = "#20233a"
WHITE = "#ffffff"
PAPER = "#fffdf7"
GREY = "#b4b6c4"
TOMATO, TOMATO_TINT = "#e4502e", "#ff9d85"
TEAL, TEAL_TINT = "#0f8b8d", "#9fe0dc"
SUNSHINE, SUNSHINE_TINT = "#ffc233", "#ffeab0"
VIOLET, VIOLET_TINT = "#6c4bd8", "#c3b2fa"
LEAF, LEAF_TINT = "#2f9e55", "#b5e8c3"
SKY, SKY_TINT = "#2f7fe0", "#8fc2fa"

OUTLINE = 0.7
CIRCLE_HANDLE = 0.5523
"""How far, in radii, a cubic curve's handles reach to draw a quarter circle."""


@dataclass(frozen=True)
class Shape:
    steps: tuple[Step, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0


Drawing = tuple[Shape, ...]
"""Painted in order."""


def path(data: str, fill: str | None = None, stroke: str | None = INK, width: float = OUTLINE) -> Shape:
    """A shape from SVG path data, limited to the absolute commands M, L, H, V, Q, C and Z."""
    steps: list[Step] = []
    x = y = 0.0
    for command, arguments in re.findall(r"([A-Z])([^A-Z]*)", data):
        values = [float(value) for value in arguments.split()]
        if command == "H":
            command, values = "L", [values[0], y]
        elif command == "V":
            command, values = "L", [x, values[0]]
        elif command == "Q":
            cx, cy, ex, ey = values
            command, values = "C", [(x + 2 * cx) / 3, (y + 2 * cy) / 3, (ex + 2 * cx) / 3, (ey + 2 * cy) / 3, ex, ey]
        steps.append((command, tuple(zip(values[::2], values[1::2], strict=True))))
        if values:
            x, y = values[-2:]
    return Shape(tuple(steps), fill, stroke, width)


def box(
    x: float,
    y: float,
    across: float,
    down: float,
    radius: float = 0,
    fill: str | None = None,
    stroke: str | None = INK,
    width: float = OUTLINE,
) -> Shape:
    right, bottom, r, h = x + across, y + down, radius, radius * (1 - CIRCLE_HANDLE)
    if not radius:
        return path(f"M{x} {y}H{right}V{bottom}H{x}Z", fill, stroke, width)
    return path(
        f"M{x + r} {y}H{right - r}C{right - h} {y} {right} {y + h} {right} {y + r}"
        f"V{bottom - r}C{right} {bottom - h} {right - h} {bottom} {right - r} {bottom}"
        f"H{x + r}C{x + h} {bottom} {x} {bottom - h} {x} {bottom - r}"
        f"V{y + r}C{x} {y + h} {x + h} {y} {x + r} {y}Z",
        fill,
        stroke,
        width,
    )


def disc(
    x: float, y: float, radius: float, fill: str | None, stroke: str | None = INK, width: float = OUTLINE
) -> Shape:
    ring = box(x - radius, y - radius, 2 * radius, 2 * radius, radius, fill, stroke, width)
    return replace(ring, steps=tuple(step for step in ring.steps if step[0] != "L"))


def dot(x: float, y: float, diameter: float, colour: str = INK) -> Shape:
    return path(f"M{x} {y}H{x + 0.01}", None, colour, diameter)


def star(points: int, outer: float, inner: float, fill: str, width: float = OUTLINE) -> Shape:
    """Centred on the origin, with a point at the top."""
    corners = (
        f"{radius * math.sin(math.pi * index / points):.3f} {-radius * math.cos(math.pi * index / points):.3f}"
        for index, radius in enumerate([outer, inner] * points)
    )
    return path(f"M{'L'.join(corners)}Z", fill, INK, width)


def place(
    shapes: Iterable[Shape], x: float = 0, y: float = 0, scale: float = 1, turn: float = 0, *, mirror: bool = False
) -> Drawing:
    """Mirror left to right, scale and turn clockwise (in degrees) about the origin, then move the origin to x, y."""
    cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
    flip = -1 if mirror else 1

    def moved(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple((x + flip * px * cos - py * sin, y + flip * px * sin + py * cos) for px, py in points)

    return tuple(
        Shape(tuple((command, moved(points)) for command, points in s.steps), s.fill, s.stroke, s.width * scale)
        for s in shapes
    )
