"""The deck's shapes with a bolder line, for pictures that are centred on the origin and fit a square of 24."""

from vision.deck.shapes import INK, Drawing, Shape, box, disc, path, place

SIDE = 24
BOLD, FINE = 1.1, 0.8
PINK, ORANGE, BROWN, CREAM = "#ff9fc0", "#ff9330", "#a96a3c", "#ffe3b8"


def shape(data: str, fill: str | None = None) -> Shape:
    return path(data, fill, INK, BOLD)


def patch(data: str, fill: str) -> Shape:
    return path(data, fill, None)


def line(data: str, colour: str = INK, width: float = FINE) -> Shape:
    return path(data, None, colour, width)


def rod(data: str, colour: str, width: float) -> Drawing:
    """A thick line with an outline."""
    return line(data, INK, width + 2 * BOLD), line(data, colour, width)


def ball(x: float, y: float, radius: float, fill: str | None) -> Shape:
    return disc(x, y, radius, fill, INK, BOLD)


def block(x: float, y: float, across: float, down: float, radius: float, fill: str) -> Shape:
    return box(x, y, across, down, radius, fill, INK, BOLD)


def pair(*shapes: Shape) -> Drawing:
    """The shapes and their mirror image."""
    return (*shapes, *place(shapes, mirror=True))


def around(count: int, *shapes: Shape) -> Drawing:
    return tuple(turned for step in range(count) for turned in place(shapes, turn=360 * step / count))
