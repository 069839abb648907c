"""Each card's icon, centred on the origin. The player's robot is round-eared and teal; its enemy is horned and red."""

from collections.abc import Callable
from functools import cache

from robots.engine import Card
from vision.deck.lettering import lettering
from vision.deck.shapes import (
    INK,
    LEAF,
    SKY_TINT,
    SUNSHINE,
    SUNSHINE_TINT,
    TEAL_TINT,
    TOMATO,
    TOMATO_TINT,
    VIOLET,
    VIOLET_TINT,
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

FINE = 0.55
_EYES = (dot(-1.9, -0.7, 1.6), dot(1.9, -0.7, 1.6))
FACES: dict[str, Drawing] = {
    "happy": (*_EYES, path("M-1.5 1.4Q0 2.9 1.5 1.4", width=FINE)),
    "asleep": (path("M-3.1 -0.6Q-2 0.6 -0.9 -0.6M0.9 -0.6Q2 0.6 3.1 -0.6", width=FINE), dot(0, 1.9, 1)),
    "fierce": (*_EYES, path("M-3 -2.1L-1 -1.1M3 -2.1L1 -1.1M-1.3 1.6Q0.2 2.1 1.4 1.2", width=0.7)),
    "worried": (*_EYES, path("M-3 -1.9L-1.4 -2.6M3 -1.9L1.4 -2.6", width=FINE), dot(0, 1.7, 1.9)),
}


def robot(face: str = "happy") -> Drawing:
    """A head 11.5 wide, from -7 at the antenna's tip to 4 at the chin."""
    return (
        # The antenna is solid: an outlined ball above the outlined head would make a strip's guard.
        path("M-1.1 -3.7L0 -5.6L1.1 -3.7Z", INK, width=FINE),
        dot(0, -5.9, 2.3, TOMATO),
        box(-5.6, -1.4, 11.2, 2.8, 1, SUNSHINE, width=FINE),
        box(-4.5, -3.7, 9, 7.4, 2.3, TEAL_TINT),
        *FACES[face],
    )


def enemy() -> Drawing:
    return (
        path("M-4.3 -2L-4.9 -5.9L-1.6 -3.7ZM4.3 -2L4.9 -5.9L1.6 -3.7Z", INK, width=FINE),
        box(-4.7, -3.7, 9.4, 7.4, 1.3, TOMATO_TINT),
        *FACES["fierce"],
    )


def heart(fill: str = TOMATO) -> Drawing:
    outline = "M0 5C-2 3.4 -5.3 1.2 -5.3 -1.7C-5.3 -5.2 -1.2 -5.8 0 -2.6C1.2 -5.8 5.3 -5.2 5.3 -1.7C5.3 1.2 2 3.4 0 5Z"
    return path(outline, fill), path("M-3.7 -1.5Q-3.7 -2.9 -2.6 -3", stroke=WHITE)


def _arrow(length: float) -> Shape:
    """Points up, from its tail at the origin."""
    neck = 6 - length
    return path(f"M-2.5 0V{neck}H-6L0 {-length}L6 {neck}H2.5V0Z", SKY_TINT)


def _bolt() -> Shape:
    return path("M-0.6 -8H5L1.6 -2.2H5.4L-3.4 8.4L-0.9 0.9H-4.6Z", SUNSHINE)


def _step_aside() -> Drawing:
    return *place([_arrow(11)], -0.6, 1, turn=90), *place(robot(), -5.6, 1, 0.85)


def _turn() -> Drawing:
    bend = "M-8.4 3V-0.6Q-8.4 -7.6 -1.4 -7.6H3.4V-10.4L9.8 -5.3L3.4 -0.2V-3H-1.2Q-3.8 -3 -3.8 -0.4V3Z"
    return path(bend, VIOLET_TINT), *place(robot(), -5.4, 7.4, 0.85)


def _rest() -> Drawing:
    return (
        *place(robot("asleep"), -2.6, 5, 1.25, -10),
        *place(heart(), 6, -5.4, 0.8, 12),
        path("M4.7 -5.5H7.3M6 -6.8V-4.2", stroke=WHITE, width=0.9),
        lettering("Z", -7.6, -7.4, 3.4, VIOLET),
    )


def _attack() -> Drawing:
    return star(9, 10.2, 7, TOMATO_TINT), *place([_bolt()], -0.2, 0, 0.95, 8)


def _coin() -> Drawing:
    return (
        *place([disc(0, 0, 8.4, SUNSHINE), disc(0, 0, 6.3, SUNSHINE_TINT, None), star(5, 4.9, 2.3, SUNSHINE)], turn=12),
        path("M-11.4 4.4Q-13.4 -1 -10.2 -6M-12.6 -5.6L-10.2 -6L-9.8 -3.6", stroke=VIOLET, width=0.9),
        path("M11.4 -4.4Q13.4 1 10.2 6M12.6 5.6L10.2 6L9.8 3.6", stroke=VIOLET, width=0.9),
    )


def _enemy_ahead() -> Drawing:
    eye = path("M-4.8 0Q0 -5 4.8 0Q0 5 -4.8 0Z", WHITE), dot(0, -0.4, 3.2), dot(0.6, -1, 0.9, WHITE)
    return *place(enemy(), 0, -2), *place(eye, 0, 5.2, 0.9)


def _edge() -> Drawing:
    return (
        box(-5.4, -8, 10.8, 4, 0.6, SUNSHINE, None),
        path("M-4.6 -4L-2.4 -8H-0.6L-2.8 -4ZM0.4 -4L2.6 -8H4.4L2.2 -4Z", INK, None),
        box(-5.4, -8, 10.8, 4, 0.6),
        *place(robot(), 0, 4.4, 0.9),
    )


def _threatened() -> Drawing:
    sight = disc(0, 0, 8.2, None, TOMATO, 1), path("M-10 0H-7M10 0H7M0 -9.6V-7.4M0 9.6V7", stroke=TOMATO, width=1)
    return (
        *place([*sight, *place(robot("worried"), 0, 0.8, 0.95)], -9),
        *place([_bolt()], 6, 0, 0.55, 62),
        *place(enemy(), 15.4, 1, 0.9),
    )


def _face_to_face() -> Drawing:
    return (
        *place(robot("fierce"), -13, 0, 1.25, 8),
        *place(enemy(), 13, 0, 1.25, -8),
        path("M-4.6 0L-1.6 -3.2V-1.3H1.6V-3.2L4.6 0L1.6 3.2V1.3H-1.6V3.2Z", SUNSHINE),
    )


def _set() -> Drawing:
    note = path("M-4.6 -4.8H4.6V2.4L1.8 5.2H-4.6Z", SUNSHINE_TINT), path("M4.6 2.4H1.8V5.2Z", SUNSHINE, width=FINE)
    pencil = box(-1.3, -10, 2.6, 7.2, 0.5, VIOLET, width=FINE), path("M-1.3 -2.8L0 0L1.3 -2.8Z", INK, width=FINE)
    return *place(note, -0.4, 2.4, turn=-5), *place(pencil, -1.4, 2.4, turn=28)


def _if() -> Drawing:
    cloud = (
        "M-3 2.8C-6.4 2.6 -6.4 -1.8 -3.8 -2.2C-4 -5.2 -0.8 -5.8 0.4 -4C2.4 -5.6 5 -3.8 4.2 -1.6"
        "C6.4 -0.4 5.6 3 3 2.8C1.8 4.8 -1.8 4.8 -3 2.8Z"
    )
    tick = path("M-2.1 -0.2L-0.6 1.4L2.2 -1.8", stroke=LEAF, width=1.2)
    return *place([path(cloud, SUNSHINE_TINT), tick], 0, -2.8), disc(-1.8, 4.4, 1.3, SUNSHINE_TINT), dot(-4.2, 7, 1.5)


_ICONS: dict[Card, Callable[[], Drawing]] = {
    Card.FORWARD: lambda: (*place([_arrow(12.4)], 0, 2), *place(robot(), 0, 7.2, 0.85)),
    Card.STEP_RIGHT: _step_aside,
    Card.STEP_LEFT: lambda: place(_step_aside(), mirror=True),
    Card.STEP_BACK: lambda: (*place([_arrow(11.2)], 0, -0.8, turn=180), *place(robot(), 0, -4.8, 0.85)),
    Card.TURN_RIGHT: _turn,
    Card.TURN_LEFT: lambda: place(_turn(), mirror=True),
    Card.REST: _rest,
    Card.ATTACK: _attack,
    Card.COIN: _coin,
    Card.LIFE: lambda: heart(),
    Card.ENEMY: _enemy_ahead,
    Card.EDGE: _edge,
    Card.THREATENED: _threatened,
    Card.FACE_TO_FACE: _face_to_face,
    Card.SET: _set,
    Card.IF: _if,
}


@cache
def icon(card: Card) -> Drawing:
    return _ICONS[card]()


def icon_side(card: Card) -> float:
    """The side of a square that holds the icon with a little room to spare."""
    return {Card.COIN: 29, Card.THREATENED: 43, Card.FACE_TO_FACE: 43}.get(card, 25 if card.is_action else 20)
