"""Every picture in one SVG file, which a phone fetches once and then has while the network is down."""

import hashlib
from functools import cache

from django.urls import reverse

from robots.party import boards
from robots.party.tracks import HEIGHT, WIDTH
from tablebots.party.art.animals import ANIMALS
from tablebots.party.art.boards import ground
from tablebots.party.art.pen import SIDE, ball, line, patch, shape
from tablebots.party.art.things import SPEEDS, THINGS
from vision.deck.icons import robot
from vision.deck.shapes import INK, SUNSHINE, TOMATO, WHITE, Drawing, dot, place
from vision.deck.svg import svg_paths

SIGNS: dict[str, Drawing] = {
    "robot": place(robot(), 0, 2.6, 1.7),
    "chip": (ball(0, 0, 10, SUNSHINE), ball(0, 0, 6, None), patch("M0 -3.4L3.4 0L0 3.4L-3.4 0Z", INK)),
    "target": (ball(0, 0, 10, TOMATO), dot(0, 0, 13.4, WHITE), dot(0, 0, 7, TOMATO)),
    "miss": (line("M-6 -6L6 6M6 -6L-6 6", "currentColor", 4),),
    "eye": (shape("M-11 0Q0 -13 11 0Q0 13 -11 0Z", WHITE), dot(0, 0, 8), dot(1.4, -1.4, 2.4, WHITE)),
}
PICTURES = THINGS | SPEEDS | ANIMALS | SIGNS


@cache
def sprite() -> str:
    square = f"{-SIDE // 2} {-SIDE // 2} {SIDE} {SIDE}"
    symbols = [_symbol(name, square, drawing) for name, drawing in PICTURES.items()]
    symbols += [_symbol(f"board-{board.index}", f"0 0 {WIDTH} {HEIGHT}", ground(board)) for board in boards()]
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(symbols)}</svg>'


@cache
def sprite_version() -> str:
    return hashlib.sha256(sprite().encode()).hexdigest()[:10]


@cache
def sprite_url() -> str:
    return f"{reverse('party:art')}?v={sprite_version()}"


def _symbol(name: str, view_box: str, drawing: Drawing) -> str:
    return (
        f'<symbol id="{name}" viewBox="{view_box}" fill="none" stroke-linecap="round" stroke-linejoin="round">'
        f"{svg_paths(drawing)}</symbol>"
    )
