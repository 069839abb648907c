"""What is wrong with the picture as a whole, when it can't be read: too dark, too far away, or blurry."""

import cv2
import numpy as np

from vision.reader.cards import Layout
from vision.reader.frames import CARD_HEIGHT, Pixels, module_size
from vision.reader.problems import Finding
from vision.reader.pyramid import Pyramid

DARK = 36
"""Grey level of the brightest things in the picture. Generated scenes still read well with paper at 40."""
SMALLEST_MODULE = 2.7
"""Pixels. Reading starts to fail below this."""
BLURRY = 0.5
"""A strip's blur in modules."""
SOFT_EDGES = 0.7
"""How much of their steepness the steepest edges keep when blurred a little more. Sharp ones keep under half."""


def poor_conditions(pyramid: Pyramid, layout: Layout | None) -> list[Finding]:
    image = pyramid.level(pyramid.first)
    if np.quantile(cv2.blur(image, (3, 3)), 0.999) < DARK:
        return [Finding("too-dark")]
    if layout:
        cards = layout.everything
        if np.median([card.side.bars.paper for card in cards]) < DARK:
            return [Finding("too-dark")]
        if np.quantile([module_size(card.frame) for card in cards], 0.2) < SMALLEST_MODULE:
            return [Finding("too-far")]
        return [Finding("blurry")] if np.median([card.side.bars.blur for card in cards]) > BLURRY else []
    if _has_tiny_cards(image, SMALLEST_MODULE * CARD_HEIGHT / 2**pyramid.first):
        return [Finding("too-far")]
    return [Finding("blurry")] if _is_soft(image) else []


def _has_tiny_cards(image: Pixels, tallest: float) -> bool:
    """Whether there are a few bright squares and double squares of one height, all too small to be read."""
    side = 2 * round(tallest) + 1
    raised = cv2.morphologyEx(image, cv2.MORPH_TOPHAT, np.ones((side, side), np.uint8))
    bright = raised > max(0.5 * float(np.max(raised)), 25)
    heights = []
    for contour in cv2.findContours(bright.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        short, long = sorted(cv2.minAreaRect(contour)[1])
        if 4 < short < tallest and long < 2.5 * short and cv2.contourArea(contour) > 0.65 * short * long:
            heights.append(short)
    alike = np.abs(np.array(heights) / np.median(heights or [1]) - 1) < 0.25
    return bool(2 <= alike.sum() <= 150 and alike.mean() > 0.6)


def _is_soft(image: Pixels) -> bool:
    def steepest(blur: float) -> float:
        smooth = cv2.GaussianBlur(image.astype(np.float32), (0, 0), blur)
        slopes = np.hypot(cv2.Sobel(smooth, cv2.CV_32F, 1, 0), cv2.Sobel(smooth, cv2.CV_32F, 0, 1))
        return float(np.quantile(slopes, 0.999)) / 8

    sharp = steepest(0.8)
    return sharp > 4 and steepest(2.5) > SOFT_EDGES * sharp
