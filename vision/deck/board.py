"""The page with the 5×5 board, the robot tokens and their life counters."""

from robots.messages import ENGLISH, Language
from vision.deck.icons import heart
from vision.deck.lettering import Room, fitted, lettering
from vision.deck.shapes import GREY, SUNSHINE, TOMATO_TINT, Drawing, Shape, box, disc, path, place
from vision.deck.tokens import SEAT_COLOURS, token
from vision.deck.words import EAST, NORTH, SOUTH, WEST

SQUARES = 5
SQUARE = 31.0
LEFT, TOP = 6.0, 19.0
LIVES = 5
TOKEN_CELL = 26.0


def board_page(language: Language = ENGLISH) -> Drawing:
    return *_board(language), *(shape for seat in range(len(SEAT_COLOURS)) for shape in _player(seat))


def _board(language: Language) -> list[Shape]:
    side = SQUARES * SQUARE
    shapes = []
    for index in range(SQUARES**2):
        row, column = divmod(index, SQUARES)
        if index % 2:
            shapes.append(box(LEFT + column * SQUARE, TOP + row * SQUARE, SQUARE, SQUARE, 0, "#eef8f7", None))
    for line in range(1, SQUARES):
        x, y = LEFT + line * SQUARE, TOP + line * SQUARE
        shapes.append(path(f"M{x} {TOP}V{TOP + side}M{LEFT} {y}H{LEFT + side}", None, GREY, 0.5))
    shapes += [box(LEFT - 1, TOP - 1, side + 2, side + 2, 2, None, SUNSHINE, 2), box(LEFT, TOP, side, side, 1)]
    middle, reach = side / 2, side / 2 + 4.8
    for heading, east, south in ((NORTH, 0, -1), (EAST, 1, 0), (SOUTH, 0, 1), (WEST, -1, 0)):
        x, y = LEFT + middle + east * reach, TOP + middle + south * reach
        shapes += fitted(heading(language), Room(x - 2.4, y - 2.4, x + 2.4, y + 2.4), x, y, 2.8)
    return shapes


def _player(seat: int) -> Drawing:
    """A token and a marker to cut out, and a track of hearts for the marker to move along."""
    left, top = 174.0, TOP - 0.5 + seat * TOKEN_CELL
    middle = top + TOKEN_CELL / 2
    shapes = [box(left, top, TOKEN_CELL, TOKEN_CELL, 0, None, GREY, 0.2), *place(token(seat), left + 13, middle)]
    shapes += [box(left + TOKEN_CELL, middle - 5, 10, 10, 0, None, GREY, 0.2)]
    shapes += [disc(left + TOKEN_CELL + 5, middle, 3.6, SEAT_COLOURS[seat])]
    for life in range(1, LIVES + 1):
        x = left + 34.6 + life * 9.8
        shapes += [*place(heart(TOMATO_TINT)[:1], x, middle, 0.8), lettering(str(life), x, middle + 0.2, 2.6)]
    return tuple(shapes)
