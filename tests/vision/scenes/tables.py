"""What the cards lie on. Each table is a tile of RGB pixels that repeats, mirrored, without end."""

import cv2
import numpy as np

from tests.vision.scenes.pieces import rigid
from tests.vision.scenes.programs import pick

TILE = 480
CLOTH_COLOURS = ((190, 35, 40), (30, 60, 140), (25, 25, 30), (40, 120, 70), (230, 170, 40), (90, 150, 210))
WOODS = ((205, 165, 115), (170, 115, 65), (115, 60, 32), (66, 34, 28))


def _noise(rng, across, down):
    """Smooth noise of shape (TILE, TILE), with about this many bumps each way."""
    return cv2.resize(rng.standard_normal((down, across), np.float32), (TILE, TILE), interpolation=cv2.INTER_CUBIC)


def _plain(rng, low, high):
    shade = rng.uniform(low, high) + 1.5 * _noise(rng, 8, 8) + 1.5 * _noise(rng, 200, 200)
    return shade[..., None] * rng.uniform(0.96, 1, 3).astype(np.float32), 0.6


def _wood(rng):
    across = np.arange(TILE, dtype=np.float32)[:, None]
    rings = np.sin(across / rng.uniform(1.2, 4) + 4 * _noise(rng, 3, 9))
    grain = 0.5 * rings * np.abs(rings) + 0.5 * _noise(rng, 14, 260) + 0.4 * _noise(rng, 2, 14)
    shade = 1 + rng.uniform(0.07, 0.2) * grain
    if rng.random() < 0.4:
        shade[:: int(rng.integers(150, 260))] *= 0.35
    return shade[..., None] * np.array(pick(rng, WOODS), np.float32), 0.5


def _cloth(rng, checked):
    """Bands from as narrow as a strip's bars to as wide as a card."""
    band = np.exp(rng.uniform(np.log(2), np.log(35)))
    bands = pick(rng, [n for n in (8, 12, 20, 40, 60, 80) if band * n / TILE <= 0.6])
    wave = np.cos(np.pi * bands * (np.arange(TILE, dtype=np.float32) + 0.5) / TILE) + pick(rng, (0, 0, -0.6))
    on = np.clip(wave * TILE / bands / np.pi + 0.5, 0, 1)
    if not checked:
        dye = np.broadcast_to(on[:, None], (TILE, TILE))
    else:
        dye = (on[:, None] + on) / 2 if rng.random() < 0.6 else np.abs(on[:, None] - on)
    light, dark = np.float32(rng.uniform(205, 240)), np.array(pick(rng, CLOTH_COLOURS), np.float32)
    weave = 1 + 0.025 * _noise(rng, 300, 300) + 0.02 * _noise(rng, 6, 6)
    return (light + dye[..., None] * (dark - light)) * weave[..., None], band * bands / TILE


def _screen(rng):
    return np.full((8, 8, 3), 255, np.float32), 1


MAKERS = {
    "white": lambda rng: _plain(rng, 215, 245),
    "black": lambda rng: _plain(rng, 12, 40),
    "wood": _wood,
    "checked": lambda rng: _cloth(rng, checked=True),
    "striped": lambda rng: _cloth(rng, checked=False),
    "screen": _screen,
    "dark-screen": _screen,
}
TABLES = tuple(MAKERS)
SCREENS = ("screen", "dark-screen")
"""Screenshots rather than photos. The dark one is inverted."""


def make_table(rng, kind):
    """The tile, and the matrix from its pixels to the table's millimetres."""
    tile, mm_per_pixel = MAKERS[kind](rng)
    # Rows of cards tend to follow the table's edge, and so its grain or pattern.
    turn = pick(rng, (0, 90)) + rng.normal(0, 3) if rng.random() < 0.7 else rng.uniform(0, 180)
    return np.clip(tile, 0, 255).astype(np.uint8), rigid(*rng.uniform(-200, 200, 2), turn, mm_per_pixel)
