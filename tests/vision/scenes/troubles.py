"""What makes a whole bot hard to read: the state of its cards, or what became of the picture."""

from itertools import pairwise

import cv2
import numpy as np

from robots.engine import Card
from tests.vision.scenes.pieces import Piece, move, rectangle, rigid
from tests.vision.scenes.printing import fill
from tests.vision.scenes.programs import pick

PAPER_COLOURS = ((255, 240, 130), (255, 190, 205), (175, 215, 250), (180, 235, 175), (255, 185, 110), (205, 175, 135))


def _some(rng, pieces, least, most):
    """At least one."""
    count = max(round(len(pieces) * rng.uniform(least, most)), 1)
    return [pieces[at] for at in rng.permutation(len(pieces))[:count]]


def _millimetres(piece):
    """Each pixel's own x and y, in shapes that broadcast."""
    y, x = (axis.astype(np.float32) for axis in np.ogrid[: piece.pixels.shape[0], : piece.pixels.shape[1]])
    return x * piece.to_own[0, 0] + piece.to_own[0, 2], y * piece.to_own[1, 1] + piece.to_own[1, 2]


def _towards(piece, colour, share):
    piece.pixels[..., :3] = np.clip(piece.pixels[..., :3] * (1 - share[..., None]) + share[..., None] * colour, 0, 255)


def _scissors(rng, pieces, printer):
    """A slanting cut takes up to two thirds of the strip's width."""
    for piece in _some(rng, pieces, 0.2, 0.8):
        top, bottom = np.clip(rng.uniform(0.2, 0.6) + rng.uniform(-0.15, 0.15, 2), 0, 0.66) * piece.size.strip_width
        alpha = piece.pixels[..., 3].copy()
        fill(alpha, piece.to_own, [(-9, -17), (top, -17), (bottom, 17), (-9, 17)], 0)
        piece.pixels[..., 3] = alpha


def _laminated(rng, pieces, printer):
    """A sheen on every card, and on some the lamp itself, which whites out a part of the strip or all of it."""
    for piece in pieces:
        x, y = _millimetres(piece)
        sheen = rng.uniform(0, 0.45) * np.exp(-(((x - rng.uniform(0, 60) + rng.normal() * y) / 25) ** 2))
        _towards(piece, np.full(3, 255), sheen)
    for piece in _some(rng, pieces, 0.1, 0.4):
        y, x = np.ogrid[-30:30:0.5, -30:30:0.5]
        spot = np.exp(-((x / rng.uniform(4, 9)) ** 2) - (y / rng.uniform(4, 14)) ** 2) * rng.uniform(0.8, 1.6)
        pixels = np.dstack([np.full((120, 120, 3), 255), np.minimum(spot, 1) * 255]).astype(np.uint8)
        pose = piece.pose @ rigid(rng.uniform(0, 6), rng.uniform(-10, 10), rng.normal(0, 25))
        pieces.append(Piece(pixels, rigid(-30, -30, 0, 0.5), rectangle(-1, -1, 1, 1), pose, shadow=0))


def _overlapping(rng, pieces, printer):
    """Cards are pushed under their left neighbours, or the second row under the top card."""
    cards = [piece for piece in pieces if isinstance(piece.card, Card)]
    rows = [[card for card in cards if card.row == row] for row in range(max(card.row for card in cards) + 1)]
    near = [
        (left, right)
        for row in rows
        for left, right in pairwise(row)
        if right.corners[:, 0].min() - left.corners[:, 0].max() < 30
    ]
    for left, right in _some(rng, near, 0.1, 0.5):
        edge = left.corners[1:3, 0].mean() - right.strip[[0, 3], 0].mean() - rng.uniform(2, 7)
        move([piece for piece in pieces if piece.row == right.row and piece.place >= right.place], edge, 0)
    if len(rows) > 1 and (not near or rng.random() < 0.3):
        top, below = rows[0][0], rows[1][-1]
        shift = below.strip[0] + (-rng.uniform(10, 40), rng.uniform(2, 5)) - top.corners[3]
        move([piece for piece in pieces if piece.row == 0], *shift)
    pieces.sort(key=lambda piece: (-piece.row, -piece.place))


def _curled(rng, pieces, printer):
    """Each card bends up at its ends or its edges, which moves them in the picture and shades them."""
    lean = rng.normal(0, 0.3, 2)
    for piece in pieces:
        x, y = _millimetres(piece)
        half = piece.size.width / 2
        share, half = ((x - half) / half + 0 * y, half) if rng.random() < 0.7 else (y / 16 + 0 * x, 16)
        lift = rng.uniform(0.05, 0.2) * half
        height = lift * (share**2 - 0.7) / piece.to_own[0, 0]
        rows, columns = np.indices(share.shape)
        places = ((columns + lean[0] * height).astype(np.float32), (rows + lean[1] * height).astype(np.float32))
        piece.pixels = cv2.remap(piece.pixels, *places, cv2.INTER_LINEAR)
        _towards(piece, np.zeros(3), np.clip(1.3 * lift / half * (pick(rng, (-1, 1)) * share + 0.5), 0, 1))
        piece.shadow = rng.uniform(0.6, 1.8)


def _weak_ink(rng, pieces, printer):
    """Toner that is running out: pale all over, and paler in patches."""
    pale = rng.uniform(0.4, 0.68)
    for piece in pieces:
        patches = cv2.resize(rng.normal(0, 0.06, (5, 9)), piece.pixels.shape[1::-1], interpolation=cv2.INTER_CUBIC)
        _towards(piece, printer.white, np.clip(pale + patches, 0, 0.85))


def _striped_ink(rng, pieces, printer):
    """Blocked nozzles leave pale lines, across the page or down it."""
    period, width, pale, axis = rng.uniform(2, 8), rng.uniform(0.25, 0.7), rng.uniform(0.6, 1), rng.integers(2)
    for piece in pieces:
        along = _millimetres(piece)[axis] + rng.uniform(0, period)
        _towards(piece, printer.white, pale * (along % period < width))


def _coloured_paper(rng, pieces, printer):
    """One colour for all, or one for each sheet."""
    colours = [pick(rng, PAPER_COLOURS) for _ in range(3)] if rng.random() < 0.4 else [pick(rng, PAPER_COLOURS)] * 3
    for piece in pieces:
        sheet = piece.card.is_action if isinstance(piece.card, Card) else 2
        piece.pixels[..., :3] = piece.pixels[..., :3] * (np.array(colours[sheet]) / 255)


def _moire(rng, image, module_px):
    """A screen's pixels beat with the camera's: bands that bend, differ by colour, and may cross."""
    height, width = image.shape[:2]
    y, x = (axis.astype(np.float32) for axis in np.ogrid[-height // 2 : height // 2, -width // 2 : width // 2])
    gain, depth = np.ones((height, width, 3), np.float32), rng.uniform(0.08, 0.24)
    for share in (1, 0.5)[: rng.integers(1, 3)]:
        period, angle = module_px * np.exp(rng.uniform(np.log(1.2), np.log(12))), rng.uniform(0, np.pi)
        bend = rng.normal(0, 0.12, 3) * pick(rng, (0, 1, 1)) / max(width, height)
        along = x * np.cos(angle) + y * np.sin(angle) + bend[0] * x**2 + bend[1] * x * y + bend[2] * y**2
        phases = np.arange(3, dtype=np.float32) * pick(rng, (0, 0.4, 1.2))
        gain += share * depth * np.sin((2 * np.pi / period * along).astype(np.float32)[..., None] + phases)
    return np.clip((image * 0.78 + 14) * gain, 0, 255).astype(np.uint8)


def _scan_filter(rng, image, module_px):
    """Black where it is darker than its surroundings, and else white, as in the middle of a thick bar."""
    grey = cv2.GaussianBlur(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), (0, 0), 0.7)
    side = max(round(module_px * np.exp(rng.uniform(np.log(1.3), np.log(6)))), 7) | 1
    mean = cv2.blur(grey, (side, side)) if rng.random() < 0.5 else cv2.GaussianBlur(grey, (side + 4, side + 4), 0)
    below = mean.astype(np.float32) - grey - rng.uniform(7, 14)
    page = np.clip(128 - below * pick(rng, (255, 255, 20)), 0, 255).astype(np.uint8)
    return cv2.cvtColor(page, cv2.COLOR_GRAY2RGB)


def bulged(rng, image):
    """As through a wide lens. Also gives the function that says where points of the picture have gone."""
    height, width = image.shape[:2]
    middle, strength = np.array([width, height]) / 2, rng.uniform(0.08, 0.25) * 4 / (width**2 + height**2)
    y, x = np.indices((height, width), np.float32) + 0.5 - middle[::-1, None, None].astype(np.float32)
    stretch = 1 + np.float32(strength) * (x**2 + y**2)
    places = (np.float32(axis * stretch + half - 0.5) for axis, half in zip((x, y), middle, strict=True))

    def moved(points):
        found = points - middle
        for _ in range(12):
            found = (points - middle) / (1 + strength * (found**2).sum(axis=1, keepdims=True))
        return found + middle

    table = np.median(image[::16, ::16], axis=(0, 1)).tolist()
    return cv2.remap(image, *places, cv2.INTER_LINEAR, borderValue=table), moved


OF_CARDS = {
    "scissors": _scissors,
    "laminated": _laminated,
    "overlapping": _overlapping,
    "curled": _curled,
    "weak-ink": _weak_ink,
    "striped-ink": _striped_ink,
    "coloured-paper": _coloured_paper,
}
OF_PICTURES = {"moire": _moire, "scan-filter": _scan_filter}
TROUBLES = (*OF_CARDS, *OF_PICTURES, "wide-lens")
NEED_OUR_FACES = ("laminated", "overlapping")
