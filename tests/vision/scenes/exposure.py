"""Light, lens and sensor: from evenly lit pixels to a photo."""

from functools import cache

import cv2
import numpy as np

LIGHTS = ("even", "shadow", "glare", "dim", "bright")
BLURS = ("sharp", "soft", "shaken")
COARSE = 4
"""Light is worked out on a grid this many times coarser than the picture."""


def expose(rng, image, module_px, light, blur):
    height, width = image.shape[:2]
    y, x = (
        axis.astype(np.float32) * COARSE / max(width, height)
        for axis in np.ogrid[: height // COARSE + 1, : width // COARSE + 1]
    )
    x, y = x - x.mean(), y - y.mean()
    gain = 1 - rng.uniform(0, 0.6) * (x**2 + y**2) + rng.uniform(-0.15, 0.15) * x + rng.uniform(-0.15, 0.15) * y
    tint, noise = np.array([1, rng.uniform(0.94, 1), rng.uniform(0.85, 1.05)]), rng.uniform(1, 4)
    if light == "shadow":
        gain = gain * _shadow(rng, x, y, max(width, height) / module_px)
    elif light == "dim":
        tint, noise = rng.uniform(0.25, 0.5) * np.array([1, 0.85, 0.6]), rng.uniform(3, 6)
    elif light == "bright":
        image, tint = (
            cv2.LUT(image, (255 * np.linspace(0, 1, 256) ** rng.uniform(0.5, 0.8)).astype(np.uint8)),
            tint * 1.2,
        )
    image = cv2.multiply(image, _enlarged(gain[..., None] * tint / 2, width, height), scale=2 / 255)
    if light == "glare":
        distance = (x - rng.uniform(-0.2, 0.2)) ** 2 + (y - rng.uniform(-0.2, 0.2)) ** 2
        veil = rng.uniform(0.4, 0.7) * np.exp(-distance / rng.uniform(0.005, 0.06))
        image = cv2.add(
            image, cv2.multiply(~image, _enlarged(veil[..., None] * np.ones(3), width, height), scale=1 / 255)
        )
    return _grainy(rng, _blurred(rng, image, module_px, blur), noise)


def _shadow(rng, x, y, modules_across):
    """The edge of a body, or the corner of the phone itself, from one module wide to ten."""
    angle, softness = rng.uniform(0, 2 * np.pi), np.exp(rng.uniform(0, np.log(10))) / modules_across
    x, y = x - rng.uniform(-0.15, 0.15), y - rng.uniform(-0.15, 0.15)
    inside = x * np.cos(angle) + y * np.sin(angle)
    if rng.random() < 0.4:
        inside = np.minimum(inside, y * np.cos(angle) - x * np.sin(angle))
    return 1 - rng.uniform(0.3, 0.68) * np.clip(inside / softness + 0.5, 0, 1)


def _enlarged(coarse, width, height):
    return cv2.resize(np.clip(coarse * 255, 0, 255).astype(np.uint8), (width, height))


def _blurred(rng, image, module_px, blur):
    sigma = max(module_px * (rng.uniform(0.2, 0.35) if blur == "soft" else rng.uniform(0.04, 0.14)), 0.4)
    image = cv2.GaussianBlur(image, (0, 0), sigma)
    if blur == "shaken":
        length, angle = module_px * rng.uniform(0.4, 0.9), rng.uniform(0, np.pi)
        reach = int(length / 2) + 1
        kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
        for along in np.linspace(-length / 2, length / 2, 40):
            kernel[round(reach + along * np.sin(angle)), round(reach + along * np.cos(angle))] += 1 / 40
        return cv2.filter2D(image, -1, kernel)
    if blur == "sharp" and rng.random() < 0.5:
        # Phones sharpen, which leaves a bright halo beside every bar.
        return cv2.addWeighted(image, 1.6, cv2.blur(image, (5, 5)), -0.6, 0)
    return image


@cache
def _grain():
    rng = np.random.default_rng(0)
    return rng.standard_normal((509, 509, 1), np.float32) + 0.4 * rng.standard_normal((509, 509, 3), np.float32)


def _grainy(rng, image, noise):
    tile = np.roll(np.rint(_grain() * noise).astype(np.int8), rng.integers(509, size=2), (0, 1))
    height, width = image.shape[:2]
    grain = np.tile(tile, (height // 509 + 1, width // 509 + 1, 1))[:height, :width]
    return cv2.add(image, grain, dtype=cv2.CV_8U)
