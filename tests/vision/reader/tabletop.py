"""Small pictures made to order: our cards pasted on a plain table, each exactly where a test wants it."""

import io

import cv2
import numpy as np
from PIL import Image

from robots.engine import Card
from vision import geometry
from vision.deck import card_raster, number_raster
from vision.reader import read_photo

PER_MM = 2.4
SKIN = (235, 190, 160)


class Tabletop:
    """Places are in millimetres, and give a card's top left corner."""

    def __init__(self, width=230, height=150, grey=70):
        self.pixels = np.full((round(height * PER_MM), round(width * PER_MM), 3), grey, np.uint8)

    def lay(self, label, x, y, *, quarter_turns=0, classic=False):
        """`label` is as in the text form, or numbers alone. A `classic` card has an icon that is none of ours."""
        name, *numbers = label.split()
        if name.isdigit():
            face, size = number_raster(tuple(map(int, label.split())), PER_MM), geometry.NUMBER
        else:
            face, size = card_raster(Card(name), PER_MM), geometry.card_format(Card(name).code)
        if classic:
            face = face.copy()
            face[:, round(9 * PER_MM) :] = 255
            left, right = (24, 46) if size is geometry.WIDE else (13, 26)
            corners = np.array([(left, 22), (right, 22), ((left + right) / 2, 6)]) * PER_MM
            cv2.polylines(face, [corners.astype(np.int32)], True, (0, 0, 0), 2, cv2.LINE_AA)
        face = np.rot90(face, quarter_turns)
        top, left = round(y * PER_MM), round(x * PER_MM)
        room = self.pixels[top : top + face.shape[0], left : left + face.shape[1]]
        room[:] = 0.9 * face[: room.shape[0], : room.shape[1]]
        if numbers and not name.isdigit():
            self.lay(" ".join(numbers), x + geometry.SLOT_OFFSET + 1, y + 1, classic=classic)
        return self

    def paint(self, x, y, width, height, colour):
        left, top, right, bottom = (round(mm * PER_MM) for mm in (x, y, x + width, y + height))
        self.pixels[top:bottom, left:right] = colour
        return self

    def paint_modules(self, x, y, first, last, colour, *, size=geometry.WIDE, width=8):
        """Over the strip of the card at (x, y)."""
        return self.paint(
            x, y + size.strip_top + first * size.module - 0.2, width, (last + 1 - first) * size.module + 0.4, colour
        )

    def file(self):
        return encoded(cv2.GaussianBlur(self.pixels, (0, 0), 0.6))

    def read(self):
        return read_photo(self.file())


def encoded(pixels, kind="JPEG", **options):
    stream = io.BytesIO()
    Image.fromarray(np.ascontiguousarray(pixels)).save(stream, kind, quality=92, **options)
    return stream.getvalue()


def small_bot(top="edge 1", yes="turn-right", no="forward", **table):
    """The top card lies at (80, 15), YES at (60, 60) and NO at (135, 60). None leaves a card out."""
    tabletop = Tabletop(**table)
    for label, x, y in ((top, 80, 15), (yes, 60, 60), (no, 135, 60)):
        if label:
            tabletop.lay(label, x, y)
    return tabletop


def codes(reading):
    return [problem.code for problem in reading.problems]
