"""The objects on the tracks, and the signs for the three speeds."""

from tablebots.party.art.pen import BOLD, BROWN, CREAM, ORANGE, PINK, around, ball, block, line, pair, patch, rod, shape
from vision.deck.shapes import (
    INK,
    LEAF,
    LEAF_TINT,
    SKY,
    SKY_TINT,
    SUNSHINE,
    TEAL,
    TOMATO,
    VIOLET,
    VIOLET_TINT,
    WHITE,
    Drawing,
    dot,
    place,
    star,
)

SMILE: Drawing = (*pair(dot(1.9, -0.8, 1.4)), line("M-1.7 1.4Q0 3.1 1.7 1.4"))

THINGS: dict[str, Drawing] = {
    "apple": (
        line("M0 -4Q0 -7.5 -1.6 -9.6", INK, 1.5),
        shape("M0 -4.4C4 -7.4 9 -5 9 0.6C9 6 5 11.4 0 9.2C-5 11.4 -9 6 -9 0.6C-9 -5 -4 -7.4 0 -4.4Z", TOMATO),
        shape("M0.4 -6.6Q1.4 -10.8 6.2 -10Q5 -6 0.4 -6.6Z", LEAF),
        line("M-6.2 0.6Q-6.2 -2.2 -4 -2.8", WHITE, 1.2),
    ),
    "ball": (
        ball(0, 0, 9.8, WHITE),
        shape("M0 -3.6L3.4 -1.1L2.1 2.9H-2.1L-3.4 -1.1Z", INK),
        *around(5, line("M0 -3.6V-7"), shape("M0 -7L3.1 -9.2Q0 -10.2 -3.1 -9.2Z", INK)),
    ),
    "balloon": (
        line("M0 5Q-2.4 7.4 0 8.6Q2.4 9.8 0 11.2"),
        shape("M0 3.6L1.7 6H-1.7Z", VIOLET),
        shape("M0 4.2C-4 3.6 -7 -0.4 -7 -4C-7 -13.2 7 -13.2 7 -4C7 -0.4 4 3.6 0 4.2Z", VIOLET),
        line("M-4.2 -4Q-4.2 -7 -1.6 -8", WHITE, 1.2),
    ),
    "banana": (
        shape("M5.4 -6.4L5.2 -10L8 -10.2L8.2 -6Z", BROWN),
        shape("M5.2 -6.8L8.2 -6.8C13.4 3 3 14 -10 6.6L-10 4.2C-1 4.6 4.8 1 5.2 -6.8Z", SUNSHINE),
        line("M7.4 -2.4Q5.6 6.6 -4.4 6.6"),
        dot(-9.8, 5.4, 2.4),
    ),
    "boat": (
        shape("M0.8 -10.4Q7.4 -5 8.4 1.4H0.8Z", WHITE),
        shape("M-1.4 -7.4V1.4H-8Z", SUNSHINE),
        line("M0.8 -10.4V4", INK, BOLD),
        shape("M-10.2 3.8H10.2Q9 8 6 9H-6Q-9 8 -10.2 3.8Z", TOMATO),
        line("M-10 10Q-7.5 8 -5 10Q-2.5 11.6 0 10Q2.5 8 5 10Q7.5 11.6 10 10", SKY, 1.6),
    ),
    "cake": (
        block(-1, -6, 2, 5, 0.4, SKY_TINT),
        shape("M0 -11C3 -8 1.6 -6.6 0 -6.6C-1.6 -6.6 -3 -8 0 -11Z", SUNSHINE),
        block(-8.4, -1, 16.8, 10, 1.6, BROWN),
        shape(
            "M-8.4 2.4V0.6Q-8.4 -1.8 -6 -1.8H6Q8.4 -1.8 8.4 0.6V2.4Q6.3 6 4.2 2.4Q2.1 6 0 2.4Q-2.1 6 -4.2 2.4"
            "Q-6.3 6 -8.4 2.4Z",
            PINK,
        ),
        block(-10.4, 8.2, 20.8, 2, 1, WHITE),
    ),
    "car": (
        shape(
            "M-10.6 4.6V1Q-10.6 -1.2 -7.6 -1.4L-5.4 -6Q-5 -6.8 -4 -6.8H2.4Q3.4 -6.8 4 -6L6.6 -1.4Q10.8 -1 10.8 2V4.6Z",
            SKY,
        ),
        patch("M-5.4 -1.4L-3.8 -5H-1.4V-1.4ZM0 -1.4V-5H2.4L4.4 -1.4Z", WHITE),
        dot(9, 1.4, 1.8, SUNSHINE),
        *pair(ball(5.4, 5, 2.6, INK), dot(5.4, 5, 2.2, WHITE)),
    ),
    "carrot": place(
        (
            *pair(shape("M0 -4Q0.6 -10 5 -10.2Q5 -6 0 -4Z", LEAF)),
            shape("M0 -4Q-3.4 -9 0 -12.4Q3.4 -9 0 -4Z", LEAF),
            shape("M0 12.4C-2 12 -4.8 2 -4.8 -1.8C-4.8 -6.2 4.8 -6.2 4.8 -1.8C4.8 2 2 12 0 12.4Z", ORANGE),
            line("M-4.4 0H-1.4M3.8 3H1M-2.8 6.2H-0.6"),
        ),
        turn=35,
    ),
    "crown": (
        shape("M-7.6 6L-9.2 -4.4L-4 -0.4L0 -7L4 -0.4L9.2 -4.4L7.6 6Z", SUNSHINE),
        block(-8.2, 5, 16.4, 3.4, 1, ORANGE),
        *pair(ball(9.2, -5, 1.5, SKY)),
        ball(0, -7.6, 1.6, TOMATO),
        dot(0, 1.6, 2.8, TOMATO),
    ),
    "cup": (
        *rod("M5 -1C11 -2 11 6.4 4 5.6", TEAL, 1.2),
        shape("M-8.6 -3.8H5.6V5Q5.6 9.6 1 9.6H-4Q-8.6 9.6 -8.6 5Z", TEAL),
        line("M-4 -6.4Q-5.6 -8 -4 -9Q-2.6 -10 -3.6 -11M1 -6.4Q-0.6 -8 1 -9Q2.4 -10 1.4 -11"),
        *(dot(x, y, 2.2, WHITE) for x, y in [(-5.4, 0), (2.4, 0), (-1.5, 2.8), (-5, 6), (2, 6)]),
    ),
    "fish": (
        shape("M4 0L10.6 -5.4Q8.6 0 10.6 5.4Z", SUNSHINE),
        shape("M-4 -5Q0 -10.4 3.4 -7.6L2.4 -3Z", SUNSHINE),
        shape("M-10.8 0C-7 -8.6 3 -7.6 6.4 0C3 7.6 -7 8.6 -10.8 0Z", ORANGE),
        line("M-3.6 -3.4Q-1.6 0 -3.6 3.4M0.6 -2.4Q2.2 0 0.6 2.4"),
        dot(-6.4, -1.2, 1.8),
    ),
    "flower": (
        *rod("M0 2V10.4", LEAF, 0.8),
        *pair(shape("M0.6 10Q1.6 5 7.4 5.6Q6 10.4 0.6 10Z", LEAF)),
        *place((*around(5, ball(0, -4.3, 3, PINK)), ball(0, 0, 2.7, SUNSHINE)), 0, -3.4),
    ),
    "heart": (
        shape("M0 9.6C-14 0.6 -10.6 -8.4 -4.8 -8.4Q-1.6 -8.4 0 -5Q1.6 -8.4 4.8 -8.4C10.6 -8.4 14 0.6 0 9.6Z", TOMATO),
        line("M-7.2 -2.4Q-7.2 -5.2 -4.8 -5.6", WHITE, 1.2),
    ),
    "house": (
        block(4, -8.6, 2.8, 6, 0, BROWN),
        block(-7.6, -1.6, 15.2, 11.2, 0.6, CREAM),
        shape("M-10.4 -0.6L0 -10L10.4 -0.6Z", TOMATO),
        shape("M-5 9.6V4.6C-5 1.6 -0.8 1.6 -0.8 4.6V9.6Z", TEAL),
        block(1.6, 2.2, 3.8, 3.8, 0.4, SKY_TINT),
    ),
    "ice-cream": (
        shape("M-5 0L0 11.2L5 0Z", "#eeb065"),
        line("M-3.4 3.4L1.4 7.6M3.4 3.4L-1.4 7.6"),
        shape("M-5.6 -2.2C-7 -11.4 7 -11.4 5.6 -2.2C8.4 0.6 4.6 3 2.6 1Q0 3.2 -2.6 1C-4.6 3 -8.4 0.6 -5.6 -2.2Z", PINK),
        ball(0, -9.4, 1.6, TOMATO),
    ),
    "key": place(
        (
            shape("M-1.6 -2V10.4Q0 12.4 1.6 10.8H5.4V8.2H1.6V6.4H4.6V3.8H1.6V-2Z", SUNSHINE),
            ball(0, -6, 5.4, SUNSHINE),
            ball(0, -6.6, 1.9, WHITE),
        ),
        turn=-45,
    ),
    "moon": (
        shape("M1.6 -9.8C-13 -9 -13 10 1 10Q6.6 10 9.4 4.6C0 8 -4.6 -3 1.6 -9.8Z", SUNSHINE),
        line("M-6.6 -0.4Q-5.2 1 -3.8 -0.2M-4 4.6Q-2.2 6.2 -0.4 5.6"),
    ),
    "mushroom": (
        shape("M-3 0L-4 7.6Q-4 10 0 10Q4 10 4 7.6L3 0Z", CREAM),
        shape("M-10 0C-9 -12.6 9 -12.6 10 0Q10 2.4 0 2.4Q-10 2.4 -10 0Z", TOMATO),
        *(dot(x, y, size, WHITE) for x, y, size in [(-5.2, -2, 3.2), (0, -5.6, 3.4), (5.4, -2.2, 3), (0.4, -0.4, 2)]),
    ),
    "present": (
        *pair(shape("M0 -4.6C2 -12 9 -10.4 6 -6Q4.6 -4.6 0 -4.6Z", SUNSHINE)),
        block(-7.8, -1, 15.6, 10.8, 0.8, VIOLET),
        block(-9.2, -4.6, 18.4, 4.2, 0.8, VIOLET_TINT),
        block(-1.7, -4.6, 3.4, 14.4, 0, SUNSHINE),
    ),
    "rocket": place(
        (
            shape("M-2.4 6Q-3 9.6 0 12.6Q3 9.6 2.4 6Z", SUNSHINE),
            *pair(shape("M3.6 0Q8 3 7.2 8.4L3 5.6Z", TOMATO)),
            shape("M0 -12.4C5.6 -8 5.6 0 3.2 6.2H-3.2C-5.6 0 -5.6 -8 0 -12.4Z", WHITE),
            shape("M0 -12.4Q2.8 -10.2 3.7 -7H-3.7Q-2.8 -10.2 0 -12.4Z", TOMATO),
            ball(0, -2.4, 2.1, SKY),
        ),
        turn=40,
    ),
    "star": place((star(5, 11, 5.4, SUNSHINE, BOLD), *SMILE), 0, 0.8),
    "sun": (*around(10, line("M0 -8.4V-10.6", ORANGE, 1.9)), ball(0, 0, 6.2, SUNSHINE), *SMILE),
    "tree": (
        shape("M-1.8 2L-2.6 10.4H2.6L1.8 2Z", BROWN),
        shape("M-4 4C-11 5.6 -12 -4 -6 -4.8C-6.4 -12.4 6.4 -12.4 6 -4.8C12 -4 11 5.6 4 4Q0 5.8 -4 4Z", LEAF),
        line("M-6 -0.6Q-4.6 1 -3 -0.2M-1.4 -5.6Q0 -4 1.6 -5.4M2.6 0Q4 1.4 5.6 0", LEAF_TINT),
    ),
    "umbrella": (
        line("M0 -10.6V7.6C0 11 -4.4 11 -4.4 7.6", INK, 1.5),
        shape("M-10.4 1C-10 -12 10 -12 10.4 1Q7 -1.6 3.6 1Q0 -1.6 -3.6 1Q-7 -1.6 -10.4 1Z", SKY),
        shape("M0 -8.7Q4 -5.6 3.6 1Q0 -1.6 -3.6 1Q-4 -5.6 0 -8.7Z", WHITE),
    ),
}

SPEEDS: dict[str, Drawing] = {
    "slow": (
        line("M7 -2L5.8 -6M9 -2L10.2 -6"),
        dot(5.8, -6.2, 1.7),
        dot(10.2, -6.2, 1.7),
        shape("M-11 8Q-8 4 -4 4H5V0C5 -3.8 10.8 -3.8 10.8 0Q10.8 8 5 8Z", LEAF_TINT),
        ball(-2.4, -0.8, 6.6, ORANGE),
        line("M-2.4 5.8C-8 4.4 -7.4 -4 -2.4 -4C1.6 -4 2 1.8 -2 1.8Q-3.8 1.6 -3.2 -0.6"),
        dot(8.6, 0.2, 1.3),
    ),
    "normal": (
        *pair(ball(6.4, 3.6, 4.4, WHITE)),
        line("M-6.4 3.6L-2.8 -2.4H4.2L-0.2 3.6ZM-0.2 3.6L-3.6 -4.6M6.4 3.6L3.2 -6", TEAL, 1.4),
        line("M-5.4 -5H-1.8M1.6 -6.4H5", INK, 1.6),
    ),
    "fast": (
        shape("M1.6 -10.8L-7.4 2H-1.2L-2.8 10.8L7.4 -3H1L4.8 -10.8Z", SUNSHINE),
        line("M-10.4 -4.6H-6M6 4.6H10.4"),
    ),
}
