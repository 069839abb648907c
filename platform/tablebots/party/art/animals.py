"""The faces that players pick, so that a child who can't read still finds their row."""

from tablebots.party.art.pen import BROWN, CREAM, ORANGE, PINK, around, ball, line, pair, patch, shape
from vision.deck.shapes import GREY, INK, LEAF, SUNSHINE, VIOLET, WHITE, Drawing, Shape, dot

HEAD = "M0 -6.6C6 -6.6 9 -2.6 9 1.8C9 7 4.6 9.2 0 9.2C-4.6 9.2 -9 7 -9 1.8C-9 -2.6 -6 -6.6 0 -6.6Z"
EYES = pair(dot(3.6, 0, 2))


def _muzzle(y: float, colour: str = INK) -> tuple[Shape, ...]:
    return line(f"M-2.4 {y + 2}Q-1 {y + 3.2} 0 {y + 1.2}Q1 {y + 3.2} 2.4 {y + 2}"), dot(0, y, 2.3, colour)


ANIMALS: dict[str, Drawing] = {
    "cat": (
        *pair(shape("M2 -6L8 -10.2L8.6 -1Z", SUNSHINE), patch("M4.6 -5.8L7 -7.8L7.3 -4Z", PINK)),
        shape(HEAD, SUNSHINE),
        line("M0 -6.4V-3.6M-2.2 -6.2V-4.4M2.2 -6.2V-4.4", BROWN),
        *pair(line("M6 3L11 2M6 4.8L10.6 6")),
        *EYES,
        *_muzzle(2.8),
    ),
    "dog": (
        shape("M0 -8C5 -8 7.4 -4 7.4 1.8C7.4 7 4 8.8 0 8.8C-4 8.8 -7.4 7 -7.4 1.8C-7.4 -4 -5 -8 0 -8Z", CREAM),
        *pair(shape("M4 -7.4C9 -9 12.4 0 10.2 3.2C7 6 5.4 -1 4 -7.4Z", BROWN), dot(2.9, -1.4, 2)),
        shape("M-1.5 4.8V6.6C-1.5 8.6 1.5 8.6 1.5 6.6V4.8L0 4Z", PINK),
        *_muzzle(2.4),
        dot(0, 2, 3),
    ),
    "fox": (
        *pair(shape("M1.6 -5.6L8.4 -10.4L8.6 0Z", ORANGE), patch("M5 -5.6L7.3 -7.8L7.4 -3.6Z", INK)),
        shape("M0 -6.2Q8 -6.2 10.6 2.6Q5 8.6 0 9.6Q-5 8.6 -10.6 2.6Q-8 -6.2 0 -6.2Z", ORANGE),
        *pair(shape("M10.6 2.6Q5 8.6 0 9.6Q1.6 1.6 10.6 2.6Z", WHITE)),
        *EYES,
        dot(0, 8, 3),
    ),
    "bear": (
        *pair(ball(6.4, -6, 3.3, BROWN), dot(6.6, -6.2, 2.6, CREAM)),
        shape(HEAD, BROWN),
        dot(0, 4.2, 7.6, CREAM),
        *pair(dot(3.9, -0.8, 2)),
        *_muzzle(3),
    ),
    "panda": (
        *pair(ball(6.4, -6, 3, INK)),
        shape(HEAD, WHITE),
        *pair(line("M3.6 -0.4L4.6 1.2", INK, 4.2), dot(3.7, -0.2, 1.5, WHITE)),
        *_muzzle(3.8),
    ),
    "rabbit": (
        *pair(shape("M1 -1C-1 -14 9.6 -14.4 5.4 -0.6Z", WHITE), line("M3.3 -3.6L3.9 -8.2", PINK, 1.7)),
        shape("M0 -2.6C5 -2.6 7.6 1 7.6 4.6C7.6 9 4 10.6 0 10.6C-4 10.6 -7.6 9 -7.6 4.6C-7.6 1 -5 -2.6 0 -2.6Z", WHITE),
        *pair(dot(3.2, 2.8, 1.9)),
        *_muzzle(5.2, PINK),
    ),
    "frog": (
        shape(
            "M0 -4.6C7 -4.6 10.4 -1 10.4 2.6C10.4 7 5 8.8 0 8.8C-5 8.8 -10.4 7 -10.4 2.6C-10.4 -1 -7 -4.6 0 -4.6Z", LEAF
        ),
        *pair(ball(4.8, -4.8, 3.9, LEAF), dot(4.8, -4.8, 4.8, WHITE), dot(4.6, -4.6, 2.3), dot(7.6, 2, 2.2, PINK)),
        line("M-5.4 2.6Q0 7.8 5.4 2.6", INK, 1.1),
    ),
    "pig": (
        *pair(shape("M2.6 -6Q6 -10.4 9.6 -8.6Q10.2 -5 7.6 -2Z", PINK)),
        shape(HEAD, PINK),
        shape("M0 1C5.4 1 5.4 6.8 0 6.8C-5.4 6.8 -5.4 1 0 1Z", "#ff7aa6"),
        *pair(dot(1.5, 3.9, 1.4), dot(4, -1.2, 2)),
    ),
    "owl": (
        shape(
            "M-8.6 -9.4L-3.6 -6.8Q0 -7.8 3.6 -6.8L8.6 -9.4Q8 -6 8.8 -2C11.4 13.6 -11.4 13.6 -8.8 -2Q-8 -6 -8.6 -9.4Z",
            VIOLET,
        ),
        *pair(ball(3.9, -0.8, 3.8, WHITE), dot(3.6, -0.6, 3)),
        shape("M-1.7 2.6H1.7L0 6.2Z", SUNSHINE),
    ),
    "lion": (
        *around(10, ball(0, -7.6, 3.1, ORANGE)),
        dot(0, 0, 17.4, ORANGE),
        *pair(ball(4.8, -5, 1.8, SUNSHINE)),
        ball(0, 0.4, 6.6, SUNSHINE),
        *pair(dot(2.7, -1, 1.8)),
        *_muzzle(1.8),
    ),
    "mouse": (
        *pair(ball(6.2, -4.8, 4.6, GREY), dot(6.4, -5, 5.2, PINK)),
        shape("M0 -4.4C8 -4.4 9.4 4 0 9.8C-9.4 4 -8 -4.4 0 -4.4Z", GREY),
        *pair(dot(2.7, 2, 1.9), line("M3.4 6.2L9 5M3 7.6L8.4 8.8")),
        ball(0, 8.4, 1.3, PINK),
    ),
    "penguin": (
        ball(0, 0, 9.6, "#3a4066"),
        patch("M0 -2C3 -8.4 8.2 -4.6 7.8 1.4C7 10.6 -7 10.6 -7.8 1.4C-8.2 -4.6 -3 -8.4 0 -2Z", WHITE),
        *EYES,
        shape("M-2.6 2.8Q0 1 2.6 2.8L0 5.8Z", ORANGE),
    ),
}
