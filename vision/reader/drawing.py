"""Pictures to keep and show: the photo cropped to its cards, and the same with the reading drawn over it.

The drawing has no words, as it is made once for readers of every language.
"""

import io
import math
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from robots.engine import Card
from vision.deck.icons import icon, icon_side
from vision.deck.raster import paint
from vision.deck.shapes import place
from vision.pictures import open_picture
from vision.reader.frames import Floats
from vision.reader.reading import FoundCard, Point, Reading

LONGEST_SIDE = 1600
SMALLEST_DRAWING = 900
"""Pixels. A smaller crop is enlarged before it is drawn on, so that its labels stay legible."""
MOST_DECODED = 6400
"""The longest side at which a photo is decoded in colour, however small its cards are."""
MARGIN = 0.8
"""Card heights around the outermost cards."""
SPARES_IN_VIEW = 4
"""Card heights. Spares beyond this are cropped away, so that the bot stays big enough to check."""
QUALITY = 85
BEYOND_THE_PHOTO = (128, 128, 128)
GREEN, BLUE, ORANGE, RED, GREY = "#0b7a3e", "#1859c9", "#b45309", "#d6142f", "#4b5563"
BRANCH_COLOURS = {"yes": GREEN, "no": ORANGE, "then": BLUE}
BRANCH_SIGNS = {
    "yes": [[(-1, 0.1), (-0.3, 0.8), (1, -0.7)]],
    "no": [[(-0.8, -0.8), (0.8, 0.8)], [(-0.8, 0.8), (0.8, -0.8)]],
}
"""The strokes of a tick and a cross."""
ICON_HEIGHT = 24
"""Millimetres on a card."""


@dataclass(frozen=True)
class _Copy:
    image: Image.Image
    matrix: Floats
    """Shape (2, 3): from the photo's pixels to the copy's."""

    def points(self, points: tuple[Point, ...]) -> Floats:
        return np.asarray(np.array(points) @ self.matrix[:, :2].T + self.matrix[:, 2])

    def enlarged(self, side: int) -> "_Copy":
        """A fresh image, whose longest side is at least this."""
        factor = max(side / max(self.image.size), 1)
        size = round(self.image.width * factor), round(self.image.height * factor)
        return _Copy(self.image.resize(size, Image.Resampling.BICUBIC), self.matrix * factor)


def clean_copy(source: Path | str | bytes, reading: Reading) -> bytes:
    """A smaller JPEG without metadata, cropped to the cards and with the tree upright. Raises PictureError."""
    return _jpeg(_copy(source, reading).image)


def annotate(source: Path | str | bytes, reading: Reading) -> bytes:
    """The clean copy with the tree drawn over it, and the problems numbered from 1. Raises PictureError."""
    return _jpeg(_drawn_on(_copy(source, reading), reading))


def clean_and_annotated(source: Path | str | bytes, reading: Reading) -> tuple[bytes, bytes]:
    """`clean_copy` and `annotate`, for little more than the cost of one."""
    copy = _copy(source, reading)
    return _jpeg(copy.image), _jpeg(_drawn_on(copy, reading))


def _drawn_on(clean: _Copy, reading: Reading) -> Image.Image:
    copy = clean.enlarged(SMALLEST_DRAWING)
    outlines = [copy.points(card.outline) for card in reading.cards]
    height = _card_height(outlines) if outlines else max(copy.image.size) / 8
    pen = _Pen(copy.image, min(height, max(copy.image.size) / 6))
    pen.grey_out([copy.points(card.outline) for card in reading.spares])
    for card, outline in zip(reading.cards, outlines, strict=True):
        pen.outline(outline, GREY if reading.problems else BLUE)
        if reading.program and card.parent is not None and card.branch:
            pen.link(outlines[card.parent], outline, card.branch)
    for problem in reading.problems:
        if problem.outline:
            pen.outline(copy.points(problem.outline), RED, weight=2)
    for card, outline in zip(reading.cards, outlines, strict=True):
        pen.label(card, outline, GREY if reading.problems else BLUE)
    taken: list[Floats] = []
    for number, problem in enumerate(reading.problems, 1):
        corner = np.zeros(2)
        if problem.outline:
            outline = copy.points(problem.outline)
            corner = outline[np.argmax(outline @ (1, -1))]
        taken.append(pen.badge(corner, str(number), taken))
    return copy.image


def _card_height(outlines: list[Floats]) -> float:
    return float(np.median([np.linalg.norm(outline[3] - outline[0]) for outline in outlines]))


def _copy(source: Path | str | bytes, reading: Reading) -> _Copy:
    picture = open_picture(source)
    turn = _upright(reading.axes)
    corners = np.array([(0, 0), (picture.size[0], 0), picture.size, (0, picture.size[1])]) @ turn.T
    low, high = corners.min(axis=0), corners.max(axis=0)
    if reading.cards:
        outlines = [np.array(card.outline) for card in reading.cards]
        points = (
            np.concatenate(outlines + [np.array(each.outline) for each in reading.problems if each.outline]) @ turn.T
        )
        if reading.spares:
            reach = SPARES_IN_VIEW * _card_height(outlines)
            spares = np.concatenate([card.outline for card in reading.spares]) @ turn.T
            points = np.vstack([points, spares.clip(points.min(axis=0) - reach, points.max(axis=0) + reach)])
        # A missing card's place, and whatever hides it, should stay in view.
        margin = _card_height(outlines) * (MARGIN if reading.program else 2 * MARGIN)
        low, high = np.maximum(low, points.min(axis=0) - margin), np.minimum(high, points.max(axis=0) + margin)
    extent = np.maximum(high - low, 1)
    scale = min(LONGEST_SIDE / float(extent.max()), 1)
    matrix = scale * np.column_stack([turn, -low])

    pixels = picture.colour(min(math.ceil(max(picture.size) * scale), MOST_DECODED))
    forward = matrix * (picture.size[0] / pixels.shape[1], picture.size[1] / pixels.shape[0], 1)
    forward[:, 2] += forward[:, :2].sum(axis=1) / 2 - 0.5  # OpenCV puts a pixel's centre at whole numbers.
    width, height = (max(round(length * scale), 1) for length in extent.tolist())
    turned = cv2.warpAffine(pixels, forward, (width, height), flags=cv2.INTER_CUBIC, borderValue=BEYOND_THE_PHOTO)
    return _Copy(Image.fromarray(turned), matrix)


def _upright(axes: tuple[Point, Point] | None) -> Floats:
    """The rotation, with a mirroring if need be, that makes the rows level and the tree grow downwards."""
    if not axes:
        return np.eye(2)
    (x, y), (down_x, down_y) = axes
    angle, quarter = math.atan2(y, x), math.pi / 2
    # A slight slant is left alone: levelling it would bring in empty corners.
    if abs(angle - round(angle / quarter) * quarter) < math.radians(12):
        angle = round(angle / quarter) * quarter
    mirror = math.copysign(1, x * down_y - y * down_x)
    return np.array([[math.cos(angle), math.sin(angle)], [-mirror * math.sin(angle), mirror * math.cos(angle)]])


def _jpeg(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=QUALITY)
    return stream.getvalue()


@lru_cache(maxsize=len(Card))
def _icon(card: Card, pixels: int) -> Image.Image:
    width = icon_side(card)
    return Image.fromarray(
        paint(place(icon(card), width / 2, ICON_HEIGHT / 2), width, ICON_HEIGHT, pixels / ICON_HEIGHT)
    )


class _Pen:
    """Draws in sizes that suit the cards. Everything has a white rim, to show on any table."""

    def __init__(self, image: Image.Image, card_height: float) -> None:
        self.size = np.array(image.size)
        self.image, self.draw = image, ImageDraw.Draw(image)
        self.width = max(round(card_height / 36), 1)
        self.text = max(card_height / 6.5, 10)
        self.font = ImageFont.load_default(1.3 * self.text)
        self.radius = max(card_height / 5, self.size.max() / 85)

    def line(self, points: Floats, colour: str, weight: int = 1) -> None:
        for fill, width in (("white", weight * self.width + 2), (colour, weight * self.width)):
            self.draw.line(points.ravel().tolist(), fill, width, joint="curve")

    def outline(self, corners: Floats, colour: str, weight: int = 1) -> None:
        self.line(np.vstack([corners, corners[:2]]), colour, weight)

    def grey_out(self, outlines: list[Floats]) -> None:
        veil = Image.new("L", self.image.size)
        for corners in outlines:
            ImageDraw.Draw(veil).polygon(corners.ravel().tolist(), 165)
        self.image.paste(GREY, mask=veil)

    def link(self, parent: Floats, child: Floats, branch: str) -> None:
        share = {"yes": 0.15, "no": 0.85}.get(branch, 0.5)
        start, end = parent[3] + share * (parent[2] - parent[3]), child[:2].mean(axis=0)
        self.line(np.array([start, end]), BRANCH_COLOURS[branch], weight=2)
        if strokes := BRANCH_SIGNS.get(branch):
            self.draw.ellipse([*(start - 0.8 * self.text), *(start + 0.8 * self.text)], BRANCH_COLOURS[branch], "white")
            for stroke in strokes:
                self.draw.line((start + 0.45 * self.text * np.array(stroke)).ravel().tolist(), "white", self.width + 1)

    def label(self, card: FoundCard, outline: Floats, colour: str) -> None:
        """The icon and the numbers that the card was read as, on its top edge."""
        name, words = card.label.partition(" ")[0], card.label.split()
        numbers = " ".join(word if word.isdigit() else "?" for word in words if word not in list(Card))
        picture = _icon(Card(name), round(1.8 * self.text)) if name in list(Card) else Image.new("RGB", (0, 0))
        margin = 0.25 * self.text
        half = np.array([picture.width + self.font.getlength(numbers), 1.8 * self.text]) / 2 + margin
        centre = outline[:2].mean(axis=0) - (0, margin)
        self.draw.rounded_rectangle([*(centre - half), *(centre + half)], 2 * margin, "white", colour, self.width)
        left, top = np.rint(centre - half + margin).astype(int).tolist()
        self.image.paste(picture, (left, top))
        self.draw.text((left + picture.width, centre[1]), numbers, colour, self.font, anchor="lm")

    def badge(self, near: Floats, text: str, taken: list[Floats]) -> Floats:
        """Returns where it went: inside the picture, and clear of those before it."""
        centre = np.minimum(np.maximum(near, 1.2 * self.radius), self.size - 1.2 * self.radius)
        way = 1 if centre[0] < self.size[0] / 2 else -1
        while any(np.linalg.norm(centre - other) < 2 * self.radius for other in taken):
            centre = centre + np.array([way * 2.1 * self.radius, 0])
        self.draw.ellipse([*(centre - self.radius), *(centre + self.radius)], RED, "white", max(self.width, 2))
        self.draw.text((centre[0], centre[1]), text, "white", ImageFont.load_default(1.3 * self.radius), anchor="mm")
        return np.asarray(centre)
