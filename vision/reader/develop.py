"""Undo what a printer, a scanning app or a screen did to a grey picture."""

import math

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.reader.frames import Floats, Pixels

WHITE, WHITE_SHARE = 244, 0.5
"""A filtered page has at least this share of pixels above this grey level. So does a screenshot."""
BLACK, BLACK_SHARE = 70, 0.05
"""And of the rest, at least this share below this grey level. An overexposed photo has no black."""
BLANK = 220
"""Grey level. A hollow has nothing darker in it. A card on a dark table is a square hole too, but has an icon."""
PALEST_RIM = 170
"""Grey level. The rim of a hollow bar is thin, and turns grey when the picture is shrunk."""
LARGEST_HOLLOW = 1 / 8
"""As a share of the picture's longest side. The thickest bar is a quarter of its card's height."""
SQUARE_ENOUGH = 0.72
"""The share of the smallest box around a hollow that it fills. A disc has 0.79, but few pixels make ragged corners."""

STREAK = np.ones((3, 3), np.uint8)
"""Pixels. A light line that is thinner than this is a printer's streak, and no gap between bars."""
GRAIN = 24
"""Grey levels by which the camera's noise may lighten ink in a dim photo."""
STREAKED_SHARE = 0.025
"""Of the ink. A picture with fewer streaks is left as it is."""

BRIGHT, BRIGHT_SHARE = 200, 0.03
"""Pale ink is deepened only if at least this share of the picture is above this grey level."""

TILE = 128
"""Pixels. Moiré bends, but within a tile its bands are straight."""
STEEPEST_BAND = 2.3
"""Times the picture's usual slope of light. What is steeper is the edge of some ink, a card or a cloth's stripe."""
FAINTEST_BAND, LESSER_BAND = 0.012, 0.2
"""The least depth that is worth dividing out: as a share of the light, and of the tile's deepest band."""
BANDED_SHARE = 0.3
"""Of the tiles. A picture with bands in fewer is left as it is."""
STANDS_OUT = 10
"""How many times the power of the frequencies around it a band has."""


def is_filtered(image: Pixels) -> bool:
    sample = image[::4, ::4]
    white = (sample > WHITE).mean()
    return bool(white > WHITE_SHARE and (sample < BLACK).mean() > BLACK_SHARE * (1 - white))


def filled(image: Pixels) -> Pixels:
    """A black-and-white filter keeps only the rim of a thick bar. This inks in each small, empty, square hollow.

    The gaps between bars are safe, as they open onto the card's paper.
    """
    ink = (image < PALEST_RIM).astype(np.uint8)
    contours, family = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    result = image.copy()
    for at in np.flatnonzero(family[0, :, 3] >= 0).tolist() if contours else ():
        short, long = sorted(cv2.minAreaRect(contours[at])[1])
        if long > LARGEST_HOLLOW * max(image.shape):
            continue
        if short <= 4 or cv2.contourArea(contours[at]) > SQUARE_ENOUGH * short * long:
            x, y, width, height = cv2.boundingRect(contours[at])
            inside = np.zeros((height, width), np.uint8)
            cv2.drawContours(inside, [contours[at]], 0, (1,), cv2.FILLED, offset=(-x, -y))
            core = cv2.erode(inside, np.ones((7, 7), np.uint8), borderValue=(0,)) > 0
            if (image[y : y + height, x : x + width][core] > BLANK).all():
                result[y : y + height, x : x + width][inside > 0] = 0
    return result


def is_bright(image: Pixels) -> bool:
    return bool((image[::4, ::4] > BRIGHT).mean() > BRIGHT_SHARE)


def deepened(image: Pixels, power: float, widest: float) -> Pixels:
    """Raises the share of the paper's light that ink leaves to this power.

    What is wider than `widest`, a share of the picture's longest side, is a shadow or a hand, and stays as it is.
    """
    side = round(widest * max(image.shape)) | 1
    light = cv2.morphologyEx(cv2.blur(image, (3, 3)), cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    curve = np.rint(255 * np.linspace(0, 1, 256) ** power).astype(np.uint8)
    deeper = cv2.LUT(cv2.divide(image, light, scale=255), curve)
    return np.asarray(cv2.multiply(deeper, light, scale=1 / 255), np.uint8)


def without_streaks(image: Pixels) -> Pixels:
    return np.asarray(cv2.morphologyEx(image, cv2.MORPH_OPEN, STREAK), np.uint8)


def is_streaked(image: Pixels) -> bool:
    """Whether thin pale lines run through the ink, as blocked nozzles leave them."""
    mended = without_streaks(image)
    paper = cv2.morphologyEx(mended, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8))
    ink = mended < paper // 4 * 3
    return bool((ink & (image - mended > np.maximum(paper // 5, GRAIN))).sum() > STREAKED_SHARE * ink.sum())


def without_moire(image: Pixels) -> Pixels:
    """Divides out regular bands, tile by tile. A finger or a blot is not regular, and stays for the reader to doubt."""
    light = np.log(image + np.float32(4))
    bands, peaks = np.zeros_like(light), None
    for _ in range(2):  # The edges show better once most of the bands are gone.
        # With any other norm, NumPy works in double precision, at over twice the time.
        spectra = np.fft.rfft2(_tiles(_curvature(light - bands)), norm="ortho") * _FROM_CURVATURE
        peaks = _peaks(spectra) if peaks is None else peaks
        if peaks.any(axis=(2, 3)).mean() < BANDED_SHARE:
            return image
        bands += _joined(np.fft.irfft2(spectra * peaks, norm="ortho"))[: image.shape[0], : image.shape[1]]
    return np.asarray(cv2.convertScaleAbs(image * np.exp(-bands)), np.uint8)


def _curvature(light: Floats) -> Floats:
    """The Laplacian of the gentle slopes alone, made up for those that are left out."""
    across, down = np.diff(light, axis=1, append=light[:, -1:]), np.diff(light, axis=0, append=light[-1:])
    smooth = [cv2.GaussianBlur(slope, (3, 3), 0.6) for slope in (across, down)]
    steepness = cv2.blur(cv2.magnitude(smooth[0], smooth[1]), (3, 3))
    gentle = cv2.erode((steepness < STEEPEST_BAND * np.median(steepness[::3, ::3])).astype(np.float32), np.ones((3, 3)))
    weights = gentle / (cv2.blur(gentle, (TILE // 2, TILE // 2)) + 0.05)
    none = np.float32(0)
    return np.asarray(np.diff(across * weights, axis=1, prepend=none) + np.diff(down * weights, axis=0, prepend=none))


_LAPLACIAN = 2 * (np.cos(2 * np.pi * np.fft.fftfreq(TILE))[:, None] + np.cos(2 * np.pi * np.fft.rfftfreq(TILE)) - 2)
_FROM_CURVATURE = (1 / np.where(_LAPLACIAN < -0.008, _LAPLACIAN, np.inf)).astype(np.float32)
"""Fewer than two bands to a tile are just uneven light."""
_SINE = np.sin(np.pi * (np.arange(TILE, dtype=np.float32) + 0.5) / TILE)
_WINDOW = _SINE * _SINE[:, None]


def _tiles(image: Floats) -> Floats:
    """Shape (down, across, TILE, TILE). They overlap by half, and fade towards their edges."""
    half = TILE // 2
    padded = np.pad(image, [(half, half + -side % half) for side in image.shape])
    return np.asarray(np.multiply(sliding_window_view(padded, (TILE, TILE))[::half, ::half], _WINDOW, order="C"))


def _joined(tiles: Floats) -> Floats:
    half, (down, across) = TILE // 2, tiles.shape[:2]
    quarters = (tiles * _WINDOW).reshape(down, across, 2, half, 2, half)
    blocks = sum(quarters[1 - y : down - y, 1 - x : across - x, y, :, x] for y in (0, 1) for x in (0, 1))
    return np.asarray(blocks).transpose(0, 2, 1, 3).reshape((down - 1) * half, -1)


def _peaks(spectra: np.ndarray) -> np.ndarray:
    """The frequencies that stand out in a tile and those around it. A strip's bars do so in a tile or two at most."""
    steady = np.log(np.fft.fftshift(np.abs(spectra), axes=2) + 1e-5)
    for _ in range(2):
        steady = cv2.blur(steady.reshape(len(steady), -1), (1, 3)).reshape(steady.shape).swapaxes(0, 1)
    around = cv2.blur(steady.reshape(-1, steady.shape[3]), (11, 11)).reshape(steady.shape)
    floor = np.maximum(around + math.log(STANDS_OUT) / 2, math.log(FAINTEST_BAND * _WINDOW.sum() / 2 / TILE))
    peaks = np.where(steady > floor, steady, -np.inf)
    return np.fft.ifftshift(peaks > peaks.max(axis=(2, 3), keepdims=True) + math.log(LESSER_BAND), axes=2)
