"""Fit a rough frame to its strip: position, angle, length, width and shear.

Only the guards are used, as every code has them. A guard is a wave along the strip, two modules long. Its phase says
where the guard lies and how it is sheared, and the columns in which it swings are the strip's width. That holds on any
table, even where the bars merge with a dark one, and before it is known which side the card is on.
"""

import numpy as np

from vision.reader.frames import STRIP_WIDTH, Floats, steps
from vision.reader.pyramid import Pyramid

STEP = 0.25
US, VS = steps(-3, 3, STEP), steps(-6.75, 6.75, STEP)
ROUNDS = 4
INNER_BAR = 4
"""Modules from the strip's centre to the middle of each guard's inner bar."""


def _wave(middle: float) -> np.ndarray:
    """Weights along the strip that answer to the three edges of a guard that always have paper beside them."""
    edges = (VS[1:] + VS[:-1]) / 2 - middle
    outward = np.sign(middle)
    window = np.cos(np.pi * np.clip((edges - 0.5 * outward) / 4, -0.5, 0.5)) ** 2
    on_slope = window * np.exp(1j * np.pi * (edges - 0.5))
    return np.asarray(-np.diff(on_slope, prepend=0, append=0))


WAVES = np.array([_wave(-INNER_BAR), _wave(INNER_BAR)])
WAVE_PARTS = np.concatenate([WAVES.real, WAVES.imag]).astype(np.float32)


def fitted(pyramid: Pyramid, frames: Floats, *, upright: bool) -> Floats:
    """The frames that settle on something of a strip's shape.

    An `upright` frame keeps its width, and goes by the bars' ends on its positive side alone. On the other side, the
    stripes of a cloth may carry on from the bars.
    """
    for _ in range(ROUNDS):
        if len(frames) == 0:
            break
        # The root evens out a shadow's edge without blowing up the noise of a dark table, as the logarithm would.
        parts = WAVE_PARTS @ np.sqrt(pyramid.patches(frames, US, VS))
        frames = _improved(frames, parts[:, :2] + 1j * parts[:, 2:], upright)
    return frames


def _improved(frames: Floats, swing: np.ndarray, upright: bool) -> Floats:
    """`swing` is complex, of shape (frames, 2 guards, columns)."""
    if upright:
        swing = swing * (US > -0.8)
    near = np.abs(swing) * np.exp(-((US / 2) ** 2))
    peak = near.argmax(axis=2)[..., None]
    height = np.take_along_axis(np.abs(swing), peak, axis=2) + 1e-6
    inside = _plateau(np.abs(swing) / height, peak)
    lean = (inside[..., 2:] * inside[..., :-2] * swing[..., 2:] * swing[..., :-2].conj()).sum(axis=(1, 2))
    shear = np.angle(lean) / (np.pi * 2 * STEP)
    if upright:  # Stubs of bars are too short to show how they lean.
        shear *= np.clip(inside.sum(axis=2).min(axis=1) * STEP - 1.2, 0, 1)
    level = swing * np.exp(-1j * np.pi * shear[:, None, None] * US)
    phase = np.angle((inside * level).sum(axis=2))

    in_phase = (level * np.exp(-1j * phase)[..., None]).real
    typical = (in_phase * inside**2).sum(axis=2, keepdims=True) / ((inside**2).sum(axis=2, keepdims=True) + 1e-6)
    inside = _plateau(in_phase / np.maximum(typical, 1e-6), peak)
    widths = inside.sum(axis=2) * STEP + 1e-6
    middles = (inside * US).sum(axis=2) * STEP / widths
    if upright:
        middles, widths = middles + (widths - STRIP_WIDTH) / 2, np.full_like(widths, STRIP_WIDTH)
    heights = np.array([-1, 1]) * (INNER_BAR + 0.5) + phase / np.pi + shear[:, None] * middles

    stretch = widths.mean(axis=1) / STRIP_WIDTH
    change = np.zeros((len(frames), 3, 3))
    change[:, 0] = np.column_stack([np.ones(len(frames)), middles.mean(axis=1), heights.mean(axis=1)])
    change[:, 1, 1:] = np.column_stack([stretch, stretch * shear])
    change[:, 2, 1:] = np.column_stack([np.diff(middles), np.diff(heights)]) / (2 * INNER_BAR + 1)
    if upright:
        change[:, 1, 1] = change[:, 2, 2]
    frames = change @ frames

    across, along = frames[:, 1], frames[:, 2]
    square = (along**2).sum(axis=1)
    aspect = np.abs(across[:, 0] * along[:, 1] - across[:, 1] * along[:, 0]) / square
    slant = np.abs((across * along).sum(axis=1)) / square
    even = widths.min(axis=1) > 0.45 * widths.max(axis=1)
    return np.asarray(frames[(aspect > 0.4) & (aspect < 1.9) & (slant < 0.8) & even & (square > 1.5**2)])


def _plateau(profile: Floats, peak: np.ndarray) -> Floats:
    """How far each column belongs to the unbroken run above half height around `peak`, from 0 to 1."""
    inside = np.clip((profile - 0.5) / 0.4 + 0.5, 0, 1)
    columns = np.arange(profile.shape[-1])
    right = np.minimum.accumulate(np.where(columns > peak, inside, 1), axis=-1)
    left = np.minimum.accumulate(np.where(columns < peak, inside, 1)[..., ::-1], axis=-1)[..., ::-1]
    return np.asarray(left * right)
