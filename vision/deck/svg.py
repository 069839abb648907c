"""Our artwork as SVG, for inlining in a page or saving. It has no styles, ids or text elements, and no user's text."""

from functools import cache
from html import escape

from robots.engine import Card, Program
from robots.messages import ENGLISH, Language
from vision.deck.faces import Captions, captioned_card, captions, cut_number
from vision.deck.icons import icon, icon_side
from vision.deck.layout import connector, lay_out
from vision.deck.shapes import PAPER, WHITE, Drawing, Shape, box, place
from vision.deck.tokens import TOKEN_SIDE, token
from vision.deck.words import TOKENS, caption, card_title
from vision.geometry import NUMBER, card_format

PIXELS_PER_MM = 2.8
"""The size at which a drawing shows unless the page says otherwise."""
RIM = 0.5
TREE_RIM = 2.0
PAGE_RIM = 12.0


def card_svg(card: Card, numbers: tuple[int, ...] | None = None, language: Language = ENGLISH) -> str:
    """A card, with its slot empty unless there are numbers."""
    numbers, size = tuple(numbers or ()), card_format(card.code)
    body = _card(card, numbers, captions(card, language))
    return _document("card", card_title(card, numbers, language), size.width, size.height, RIM, body)


def number_svg(numbers: tuple[int, ...]) -> str:
    label = " ".join(map(str, numbers))
    return _document("number", label, NUMBER.width, NUMBER.height, RIM, svg_paths(cut_number(tuple(numbers))))


def icon_svg(card: Card, language: Language = ENGLISH) -> str:
    """A card's icon on a square tile of paper, which keeps it clear on a dark page."""
    scale = TOKEN_SIDE / icon_side(card)
    tile = box(0, 0, TOKEN_SIDE, TOKEN_SIDE, 4, PAPER, None), *place(icon(card), TOKEN_SIDE / 2, TOKEN_SIDE / 2, scale)
    return _document("icon", caption(card, language), TOKEN_SIDE, TOKEN_SIDE, 0, svg_paths(tile))


def token_svg(seat: int, language: Language = ENGLISH) -> str:
    """The robot of seat 0 to 5, facing north, in the view box `0 0 24 24`."""
    body = _token(seat)
    return _document("token", TOKENS[seat](language), TOKEN_SIDE, TOKEN_SIDE, 0, body)


def program_svg(program: Program, language: Language = ENGLISH, *, on_white: bool = False) -> str:
    """The tree. Each card is a `<g data-card="PLACE">`, and the arrow that leads to it a `<g data-to="PLACE">`.

    A card's first path, of class `card-paper`, is its outline.
    """
    layout = lay_out(program)
    rim = PAGE_RIM if on_white else TREE_RIM
    parts = [svg_paths((box(-rim, -rim, layout.width + 2 * rim, layout.height + 2 * rim, 0, WHITE, None),))] * on_white
    for spot in layout.spots[1:]:
        parts.append(f'<g data-to="{spot.place}" data-branch="{spot.branch}">{svg_paths(connector(spot))}</g>')
    for spot in layout.spots:
        card, numbers = spot.node.card, spot.node.numbers
        body = _card(card, numbers, captions(card, language))
        # The move is on an inner group, so that a page can animate the outer one's transform.
        parts.append(
            f'<g data-card="{spot.place}"><title>{escape(card_title(card, numbers, language))}</title>'
            f'<g transform="translate({_number(spot.x)} {_number(spot.y)})">{body}</g></g>'
        )
    label = "; ".join(line.strip() for line in program.to_text(language).splitlines())
    return _document("program", label, layout.width, layout.height, rim, "".join(parts))


@cache
def _card(card: Card, numbers: tuple[int, ...], words: Captions) -> str:
    return svg_paths(captioned_card(card, numbers, words)).replace("<path ", '<path class="card-paper" ', 1)


@cache
def _token(seat: int) -> str:
    return svg_paths(place(token(seat), TOKEN_SIDE / 2, TOKEN_SIDE / 2))


def _document(kind: str, label: str, width: float, height: float, rim: float, body: str) -> str:
    width, height = width + 2 * rim, height + 2 * rim
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="deck-{kind}" role="img" aria-label="{escape(label)}" '
        f'viewBox="{" ".join(map(_number, (-rim, -rim, width, height)))}" '
        f'width="{round(width * PIXELS_PER_MM)}" height="{round(height * PIXELS_PER_MM)}" '
        f'fill="none" stroke-linecap="round" stroke-linejoin="round">{body}</svg>'
    )


def svg_paths(drawing: Drawing) -> str:
    return "".join(map(_path, drawing))


def _path(shape: Shape) -> str:
    data = "".join(
        command + " ".join(_number(value) for point in points for value in point) for command, points in shape.steps
    )
    fill = f' fill="{shape.fill}"' if shape.fill else ""
    stroke = f' stroke="{shape.stroke}" stroke-width="{_number(shape.width)}"' if shape.stroke else ""
    return f'<path d="{data}"{fill}{stroke}/>'


def _number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"
