"""A picture in grey at halving sizes, decoded only as finely as the search asks."""

import copy
import math
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from vision.pictures import Picture
from vision.reader import develop
from vision.reader.effort import Effort
from vision.reader.frames import Floats, Pixels, handedness, module_size

FIRST_LOOK_PIXELS = 1_100_000
"""The first level has at most this many pixels: a quarter of the side of a phone's photo."""
CLOSEST_LOOK_PIXELS = 17_000_000
SECOND_LOOK_PIXELS = 2_500_000
"""Searching a bigger level once more, as a negative or without moiré, would take readings past three seconds."""
FLAT = 0.4
"""At least this share of a screenshot is its background's grey."""
LIGHT = 128
SMALLEST_SIDE = 40
"""Pixels. No strip of three pixels per module fits into less."""
SAMPLED_MODULE = 3.6
"""Patches come from the coarsest level that has this many pixels per module."""
WIDEST_INK = 6
"""Modules: the thickest bar has 4, and more where it is nearest to the camera."""
STREAKED_MODULE = 4.5
"""Pixels per module from which a light line of two pixels is a printer's streak, and no gap between bars."""
EVEN_PAPER = 220
DEEP_INK, POWERS = 1.0, (2.5, 7)
"""Pale ink is deepened until it leaves about a third of the light, but by a power within these bounds."""
REMAP_ROWS = 32_000
"""OpenCV's remap takes no side longer than a 16-bit integer."""


def _halved(image: Pixels) -> Pixels:
    half = (max(image.shape[1] // 2, 1), max(image.shape[0] // 2, 1))
    return np.asarray(cv2.resize(image[: 2 * half[1], : 2 * half[0]], half, interpolation=cv2.INTER_AREA), np.uint8)


class Pyramid:
    """Level `k` is the picture shrunk by `2 ** k`."""

    def __init__(self, picture: Picture) -> None:
        self.size = picture.size
        self._picture = picture
        self._steps: tuple[Callable[[Pixels], Pixels], ...] = ()
        self._levels: dict[int, Pixels] = {}
        self._colours: dict[int, Pixels] = {}
        self.first = self._level_within(FIRST_LOOK_PIXELS)
        self.finest = self._level_within(CLOSEST_LOOK_PIXELS)
        self.coarsest = max(self.first, int(math.log2(max(min(self.size) / SMALLEST_SIDE, 1))))
        self.effort = Effort()
        """Shared with every picture that is made from this one."""
        self.had_moire = False
        self.is_filtered = develop.is_filtered(self.level(self.first))
        if self.is_filtered:
            self._steps, self._levels = (develop.filled,), {self.first: develop.filled(self.level(self.first))}

    def _level_within(self, pixels: int) -> int:
        by_area = math.log2(self.size[0] * self.size[1] / pixels) / 2
        return max(0, math.ceil(by_area), math.ceil(math.log2(2 * max(self.size) / REMAP_ROWS)))

    def level(self, k: int) -> Pixels:
        if k not in self._levels:
            if k > self.first:
                self._levels[k] = _halved(self.level(k - 1))
            else:
                grey = self._picture.grey(math.ceil(max(self.size) / 2**k))
                for step in self._steps:
                    grey = step(grey)
                self._levels[k] = grey
        return self._levels[k]

    def holds(self, points: Floats) -> bool:
        return not ((points < 0).any() or (points > self.size).any())

    @property
    def is_light(self) -> bool:
        """Too light to be likely to show a screen in dark mode."""
        return bool(np.median(self.level(self.first)[::8, ::8]) > LIGHT)

    def inverted(self) -> "Pyramid":
        negative = copy.copy(self)
        negative._steps = (*self._steps, np.invert)
        negative._levels = {k: 255 - image for k, image in self._levels.items()}
        if np.bincount(self.level(self.first)[::4, ::4].ravel() // 4).max() < FLAT * self.level(self.first).size / 16:
            negative.finest = self._level_within(SECOND_LOOK_PIXELS)  # No screenshot, so hardly worth more time.
        return negative

    def deepened(self, contrast: float, module: float) -> "Pyramid | None":
        """For ink that takes only this share of the paper's light. None if the picture is too dim for that."""
        if not develop.is_bright(self.level(self.first)):
            return None
        deep = copy.copy(self)
        power, widest = float(np.clip(DEEP_INK / contrast, *POWERS)), WIDEST_INK * module / max(self.size)
        step = partial(develop.deepened, power=power, widest=widest)
        deep._steps, deep._levels = (*self._steps, step), {self.first: step(self.level(self.first))}
        deep.finest = self._level_within(SECOND_LOOK_PIXELS)
        return deep

    def without_moire(self) -> "Pyramid | None":
        """None if the picture has no regular bands."""
        first = develop.without_moire(self.level(self.first))
        if first is self.level(self.first):
            return None
        calm = copy.copy(self)
        calm.had_moire = True
        calm._steps = (*self._steps, develop.without_moire)
        calm._levels = {self.first: first}
        calm.finest = self._level_within(SECOND_LOOK_PIXELS)
        return calm

    def streaked_level(self) -> int | None:
        """The finest at which the ink shows a printer's streaks, if any."""
        levels = range(self._level_within(SECOND_LOOK_PIXELS), self.first + 1)
        return next((k for k in levels if develop.is_streaked(self.level(k))), None)

    def without_streaks(self, k: int) -> "Pyramid":
        """They are mended at this one level, as at a coarser one the gaps would close too."""
        mended = copy.copy(self)
        mended.finest, mended.first, mended.coarsest = k, max(k, self.first), max(k, self.coarsest)
        mended._levels = {k: develop.without_streaks(self.level(k))}
        for coarser in range(k + 1, self.first + 1):
            mended._levels[coarser] = _halved(mended._levels[coarser - 1])
        return mended

    def evenly_lit(self, module: float) -> "Pyramid":
        """The picture without its shadows and streaks, at the one level that suits this many pixels per module."""
        k = self.level_for(module)
        image = self.level(k)
        side = round(WIDEST_INK * module / 2**k) | 1
        # A closing fills the bars in with the paper around them, and leaves a shadow's edge exactly where it is.
        light = cv2.morphologyEx(cv2.GaussianBlur(image, (3, 3), 0.6), cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
        if module / 2**k > STREAKED_MODULE:
            image = develop.without_streaks(image)
        even = copy.copy(self)
        lifted, paper = (cv2.convertScaleAbs(each, beta=4) for each in (image, light))  # Adds 4, up to white.
        even._levels = {k: np.asarray(cv2.divide(lifted, paper, scale=EVEN_PAPER), np.uint8)}
        even.first = even.finest = even.coarsest = k
        return even

    def level_for(self, module: float) -> int:
        """The level to sample a strip of this many pixels per module from, among those decoded so far."""
        return int(self._levels_for(np.array(module)))

    def _levels_for(self, modules: Floats) -> np.ndarray:
        wanted = np.log2(np.maximum(modules / SAMPLED_MODULE, 2 ** min(self._levels, default=self.first)))
        return np.asarray(np.minimum(wanted, self.coarsest), int)

    def patches(self, frames: Floats, us: Floats, vs: Floats) -> Floats:
        """The brightness on a grid in each frame: shape (frames, vs, us)."""
        found = np.empty((len(frames), len(vs), len(us)), np.float32)
        grid = np.ones((3, len(vs), len(us)), np.float32)
        grid[1], grid[2] = us, vs[:, None]
        levels = self._levels_for(np.sqrt(np.abs(handedness(frames))))
        for k in set(levels.tolist()):
            everyone = np.flatnonzero(levels == k)
            for first in range(0, len(everyone), REMAP_ROWS):
                chosen = everyone[first : first + REMAP_ROWS]
                scaled = (frames[chosen] / 2**k).astype(np.float32)
                scaled[:, 0] -= 0.5  # OpenCV puts a pixel's centre at whole numbers, and we its corner.
                xs, ys = (scaled[:, :, axis] @ grid.reshape(3, -1) for axis in (0, 1))
                sampled = cv2.remap(self.level(k), xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
                found[chosen] = sampled.reshape(len(chosen), len(vs), len(us))
        return found

    def colours(self, frame: Floats, us: Floats, vs: Floats) -> Floats:
        """Red, green and blue on a grid in one frame: shape (vs, us, 3)."""
        k = self.level_for(float(module_size(frame)))
        if k not in self._colours:
            self._colours[k] = self._picture.colour(math.ceil(max(self.size) / 2**k))
        places = (frame[0] + us[None, :, None] * frame[1] + vs[:, None, None] * frame[2]) / 2**k - 0.5
        xs, ys = np.moveaxis(places.astype(np.float32), 2, 0)
        return np.asarray(cv2.remap(self._colours[k], xs, ys, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE), np.float32)

    def view(self, matrix: Floats, size: tuple[int, int], module: float) -> Pixels:
        """The picture warped by a perspective matrix, black beyond its edges."""
        k = self.level_for(module)
        from_level = np.array([[2**k, 0, 2**k / 2], [0, 2**k, 2**k / 2], [0, 0, 1]])
        return np.asarray(cv2.warpPerspective(self.level(k), matrix @ from_level, size), np.uint8)
