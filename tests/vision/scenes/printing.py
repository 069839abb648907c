"""Cards printed from the decks' PDFs, and cut out with scissors."""

from functools import cache, lru_cache
from itertools import cycle

import cv2
import numpy as np
import pypdfium2

from robots.engine import NUMBER_CARDS, Card
from robots.languages import SOURCE, language
from tests.needs import shared
from tests.vision.scenes.pieces import Piece, rectangle, rigid, through
from tests.vision.scenes.programs import pick
from vision.deck.board import board_page
from vision.deck.pdf import PAPERS, deck_pdf
from vision.deck.raster import paint
from vision.deck.shapes import place
from vision.deck.sheets import AREA, sheets
from vision.deck.tokens import SEAT_COLOURS, token
from vision.geometry import ACTION, NUMBER, STRIP_MARGIN, WIDE

DOTS_PER_MM = 8.0
"""About 200 dots per inch: a home printer in draft mode."""
SPARE = 3.0
"""Millimetres of the sheet kept around each card, so that a wide cut shows a sliver of its neighbour."""
BLANK = ()

# The top left corners of the strips on the classic sheets, in millimetres, measured at 254 dots per inch.
CLASSIC_WIDE = [(x, y) for y in (9.3, 72.8) for x in (8.4, 74.0, 139.6, 205.2)]
CLASSIC_ACTIONS = [(x, 136.6) for x in (8.4, 40.1, 74.0, 105.8, 139.6, 171.4, 205.2, 237.0)]
CLASSIC_NUMBERS = [(x, y) for y in (23.1, 52.3) for x in (20.1, 49.2, 80.3, 109.5, 140.6, 169.8, 200.9, 230.1)]


def _pages(source, scale, count):
    with pypdfium2.PdfDocument(source) as document:
        zoom = DOTS_PER_MM * scale * 25.4 / 72
        return [np.array(document[index].render(scale=zoom).to_pil().convert("RGB")) for index in range(count)]


def _crop(page, scale, strip_left, strip_top, size):
    """A card's pixels, the matrix from them to its own millimetres, and its format."""
    dots, middle = DOTS_PER_MM * scale, strip_top + size.strip_height / 2
    left, top = round((strip_left - SPARE) * dots), round((middle - size.height / 2 - SPARE) * dots)
    pixels = page[top : top + round((size.height + 2 * SPARE) * dots), left : left + round((size.width + SPARE) * dots)]
    return pixels.copy(), rigid(left / dots - strip_left, top / dots - middle, 0, 1 / dots), size


@cache
def _deck(paper, code):
    return deck_pdf(paper, language(code))


@lru_cache(maxsize=6)
def our_prints(paper, scale, code=SOURCE):
    left, top = ((whole - used) / 2 for whole, used in zip(PAPERS[paper], AREA, strict=True))
    prints = {}
    for sheet, page in zip(sheets(), _pages(_deck(paper, code), scale, len(sheets())), strict=True):
        for index, card in enumerate(sheet.cards):
            x, y = sheet.corner(index)
            prints[card] = _crop(page, scale, left + x + STRIP_MARGIN, top + y + sheet.size.strip_top, sheet.size)
    # Our deck has no blank card, so make one: code 14 with its lowest bit inked in, and its face left white.
    pixels, to_own, size = prints[NUMBER_CARDS[14]]
    pixels = pixels.copy()
    fill(pixels, to_own, rectangle(0, -2.5 * size.module, size.strip_width, 0), (0, 0, 0))
    fill(pixels, to_own, rectangle(7, -14, 28, 14), (255, 255, 255))
    return prints | {BLANK: (pixels, to_own, size)}


@lru_cache(maxsize=4)
def classic_prints(scale):
    (cards,), (numbers,) = (_pages(shared(f"photos/classic-{name}.pdf"), scale, 1) for name in ("cards", "numbers"))
    return {
        card: _crop(cards, scale, *corner, ACTION if card.is_action else WIDE)
        for card, corner in zip(Card, CLASSIC_ACTIONS + CLASSIC_WIDE, strict=True)
    } | {
        card: _crop(numbers, scale, *corner, NUMBER)
        for card, corner in zip((*NUMBER_CARDS, BLANK), CLASSIC_NUMBERS, strict=True)
    }


@lru_cache(maxsize=5)
def _whole_sheets(deck, code):
    if deck == "ours":
        return _pages(_deck("a4", code), 0.5, len(sheets()))
    return [_pages(shared(f"photos/classic-{name}.pdf"), 0.5, 1)[0] for name in ("cards", "numbers")]


@lru_cache(maxsize=1)
def _board_and_tokens():
    tokens = (paint(place(token(seat), 13, 13), 26, 26, DOTS_PER_MM / 2) for seat in range(len(SEAT_COLOURS)))
    return paint(board_page(), 172, 184, DOTS_PER_MM / 2), *tokens


def fill(pixels, to_own, corners, colour):
    points = np.round((through(np.linalg.inv(to_own), corners) - 0.5) * 16).astype(np.int32)
    cv2.fillPoly(pixels, [points], colour, cv2.LINE_AA, 4)


class Printer:
    """One household's printer, paper and scissors."""

    def __init__(
        self, rng, deck, *, paper="a4", scale=1.0, on_screen=False, grey=None, tight=None, languages=(SOURCE,)
    ):
        self.languages = cycle(languages)  # In turn, and not by chance, so that a seed lays the same table in each.
        self.rng, self.deck, self.paper, self.scale, self.on_screen = rng, deck, paper, scale, on_screen
        self.grey = rng.random() < 0.4 if grey is None else grey
        self.black = rng.uniform(10, 60)
        self.white = rng.uniform(222, 248) * np.array([1, 1, rng.uniform(0.94, 1.03)])
        self.wobble = rng.uniform(0.1, 0.7)
        self.tight = {"classic": rng.random() < 0.6, "ours": rng.random() < 0.15}
        if tight is not None:
            self.tight = dict.fromkeys(self.tight, tight)
        if on_screen:
            self.grey, self.black, self.white, self.wobble = False, 0, np.full(3, 255.0), 0

    def cut(self, card):
        rng = self.rng
        deck = self.deck if self.deck != "mixed" else ("ours", "classic")[rng.integers(2)]
        prints = (
            our_prints(self.paper, self.scale, next(self.languages)) if deck == "ours" else classic_prints(self.scale)
        )
        pixels, to_own, size = prints[card]
        outline = self._outline(deck, size)
        paper = np.zeros(pixels.shape[:2], np.uint8)
        fill(paper, to_own, outline, 255)
        pixels = cv2.merge([*cv2.split(self._printed(pixels)), paper])
        shadow = 0 if self.on_screen else rng.uniform(0.15, 0.7)
        return Piece(pixels, to_own, outline, np.eye(3), shadow, card, size, deck)

    def uncut(self):
        deck = self.deck if self.deck != "mixed" else pick(self.rng, ("ours", "classic"))
        return self._page(pick(self.rng, _whole_sheets(deck, next(self.languages) if deck == "ours" else SOURCE)))

    def board(self):
        """The paper board, and its tokens."""
        board, *tokens = map(self._page, _board_and_tokens())
        return board, tokens

    def _page(self, pixels):
        """From a print at half the usual dots."""
        height, width = np.array(pixels.shape[:2]) * 2 / DOTS_PER_MM
        pixels = cv2.cvtColor(self._printed(pixels), cv2.COLOR_RGB2RGBA)
        return Piece(pixels, rigid(0, 0, 0, 2 / DOTS_PER_MM), rectangle(0, 0, width, height), np.eye(3))

    def _printed(self, pixels):
        mix = np.tile([0.299, 0.587, 0.114], (3, 1)) if self.grey else np.eye(3)
        return cv2.transform(pixels, np.c_[mix * (self.white[:, None] - self.black) / 255, np.full(3, self.black)])

    def _outline(self, deck, size):
        rng, margin = self.rng, STRIP_MARGIN if deck == "ours" else 1.0
        half = size.height / 2 - (0.5 if self.on_screen else 0)
        # On the classic sheets, every other narrow card is about a millimetre short of its stated width.
        right = size.width - margin - (0.7 if deck == "classic" else 0)
        corners = rectangle(-margin, -half, right, half) + rng.uniform(-self.wobble, self.wobble, (4, 2))
        if self.tight[deck] and not self.on_screen:
            corners[[0, 3], 0] = rng.uniform(-0.1, 0.4, 2)
            if rng.random() < 0.25:
                corners[:, 1] = np.sign(corners[:, 1]) * (size.strip_height / 2 + rng.uniform(0, 1, 4))
        return corners
