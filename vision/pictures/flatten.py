"""Any pixel format to plain 8-bit grey or colour."""

import numpy as np
from PIL import Image

DARK_BACKDROP = (24, 24, 24)
LIGHT_INK = 200
"""A drawing whose darkest visible ink is lighter than this was made for a dark page."""


def flatten(image: Image.Image) -> Image.Image:
    """The picture in mode L or RGB, with anything transparent laid on a plain backdrop."""
    if image.mode.startswith("I") or image.mode == "F":
        return _eight_bits(image)
    if image.has_transparency_data:
        ink = image if image.mode == "RGBA" else image.convert("RGBA")
        page = Image.new("RGB", ink.size, _backdrop(ink))
        page.paste(ink, mask=ink)
        return page
    if image.mode in ("L", "RGB"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def _eight_bits(image: Image.Image) -> Image.Image:
    # Scanners put 10, 12 or 16 bits in a 16-bit file, so the brightest sample sets the scale.
    samples = np.asarray(image)
    grey = np.empty(samples.shape, np.uint8)
    gain = np.float32(255 / max(float(samples.max()), 1))
    for top in range(0, len(samples), 256):
        grey[top : top + 256] = np.clip(np.nan_to_num(samples[top : top + 256] * gain + 0.5), 0, 255)
    return Image.fromarray(grey)


def _backdrop(ink: Image.Image) -> tuple[int, int, int]:
    sample = np.asarray(ink.resize((min(ink.width, 512), min(ink.height, 512)), Image.Resampling.NEAREST))
    visible = sample[sample[..., 3] > 127][:, :3].mean(axis=1)
    light = visible.size > 0 and np.percentile(visible, 10) > LIGHT_INK and np.percentile(visible, 1) > 100
    return DARK_BACKDROP if light else (255, 255, 255)
