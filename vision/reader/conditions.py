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
TINIEST_CARD = 7
"""Pixels high. Anything smaller has no shape to tell it by."""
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
        clearest = sorted(cards, key=lambda card: card.looks)[: (len(cards) + 1) // 2]
        if np.quantile([module_size(card.frame) for card in clearest], 0.2) < SMALLEST_MODULE:
            return [Finding("too-far")]
        return [Finding("blurry")] if np.median([card.side.bars.blur for card in cards]) > BLURRY else []
    if _has_tiny_cards(image, SMALLEST_MODULE * CARD_HEIGHT / 2**pyramid.first):
        return [Finding("too-far")]
    return [Finding("blurry")] if _is_soft(image) else []


def _has_tiny_cards(image: Pixels, tallest: float) -> bool:
    """Whether there are bright squares and double squares with ink on them, alike in height and too small to read."""
    side = 2 * round(tallest) + 1
    raised = cv2.morphologyEx(image, cv2.MORPH_TOPHAT, np.ones((side, side), np.uint8))
    bright = raised > max(0.5 * float(np.max(raised)), 25)
    found = []
    for contour in cv2.findContours(bright.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), sides, angle = cv2.minAreaRect(contour)
        short, long = sorted(sides)
        if TINIEST_CARD < short < tallest and cv2.contourArea(cv2.convexHull(contour)) > 0.88 * short * long:
            inner = cv2.getRectSubPix(image, (round(0.6 * short),) * 2, (x, y))
            if np.ptp(inner) > 0.15 * inner.max():
                found.append((short, long / short, angle))
    if not 2 <= len(found) <= 150:
        return False
    heights, shapes, angles = np.array(found).T
    turns = np.exp(4j * np.radians(angles))
    alike = (np.abs(heights / np.median(heights) - 1) < 0.25) & (np.abs(np.angle(turns * turns.sum().conj())) < 1)
    actions, questions = alike & (shapes < 1.3), alike & (np.abs(shapes - 2.1) < 0.4)
    return bool(actions.any() and questions.any() and (actions | questions).mean() > 0.6)


def _is_soft(image: Pixels) -> bool:
    def steepest(blur: float) -> float:
        smooth = cv2.GaussianBlur(image.astype(np.float32), (0, 0), blur)
        slopes = np.hypot(cv2.Sobel(smooth, cv2.CV_32F, 1, 0), cv2.Sobel(smooth, cv2.CV_32F, 0, 1))
        return float(np.quantile(slopes, 0.999)) / 8

    sharp = steepest(0.8)
    return sharp > 4 and steepest(2.5) > SOFT_EDGES * sharp
