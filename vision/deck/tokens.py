"""The six robots as seen from above, facing north. Each has its own outline, so colour is never the only clue."""

from functools import cache

from vision.deck.shapes import (
    GREY,
    INK,
    LEAF,
    SKY,
    SUNSHINE,
    TEAL,
    TOMATO,
    VIOLET,
    WHITE,
    Drawing,
    Shape,
    box,
    disc,
    dot,
    path,
    place,
    star,
)

TOKEN_SIDE = 24
SEAT_COLOURS = (TEAL, TOMATO, SUNSHINE, VIOLET, LEAF, SKY)
SEAT_SHAPES = ("circle", "square", "triangle", "hexagon", "diamond", "star")
LINE = 0.9
HALO = 1.1
"""A white rim, which keeps the dark outline visible on a dark board."""


def _body(seat: int) -> Shape:
    colour = SEAT_COLOURS[seat]
    return (
        disc(0, 1.8, 8, colour, width=LINE),
        box(-7.4, -5.6, 14.8, 15, 1.6, colour, width=LINE),
        path("M-1.8 -7H1.8L10 8Q10.6 9.8 8.6 9.8H-8.6Q-10.6 9.8 -10 8Z", colour, width=LINE),
        path("M-4.6 -6H4.6L9.4 1.9L4.6 9.8H-4.6L-9.4 1.9Z", colour, width=LINE),
        path("M0 -7L10.2 1.4L0 10.8L-10.2 1.4Z", colour, width=LINE),
        place([star(5, 10, 5.9, colour, LINE)], 0, 2.2)[0],
    )[seat]


@cache
def token(seat: int) -> Drawing:
    """The robot of seat 0 to 5, centred on the origin."""
    if not 0 <= seat < len(SEAT_COLOURS):
        raise ValueError(f"Seats are numbered from 0 to {len(SEAT_COLOURS) - 1}, not {seat}.")
    solid = (
        box(-8.8, 0.4, 4.4, 8.4, 1.8, GREY, width=LINE),
        box(4.4, 0.4, 4.4, 8.4, 1.8, GREY, width=LINE),
        _body(seat),
        path("M0 -11L5 -6.6H2V-3.8H-2V-6.6H-5Z", TOMATO if SEAT_COLOURS[seat] == SUNSHINE else SUNSHINE, width=LINE),
    )
    eyes = [part for x in (-2.4, 2.4) for part in (disc(x, 0.6, 2.1, WHITE, width=0.6), dot(x, -0.1, 2))]
    return (
        *(Shape(part.steps, None, WHITE, LINE + HALO) for part in solid),
        *solid,
        *eyes,
        path("M-1.8 4.2Q0 5.8 1.8 4.2", stroke=INK if SEAT_COLOURS[seat] == SUNSHINE else WHITE, width=0.8),
    )
