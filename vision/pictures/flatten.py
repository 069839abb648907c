"""Any pixel format to plain 8-bit grey or colour."""

from collections.abc import Callable

import numpy as np
from PIL import Image

WHITE, DARK = (255, 255, 255), (24, 24, 24)
LIGHT_INK = 128
"""A drawing with next to nothing darker than this grey level was made for a dark page."""
BAND_ROWS = 256


def flatten(image: Image.Image) -> Image.Image:
    """The picture in mode L or RGB, with anything transparent laid on a plain backdrop."""
    if image.mode.startswith("I") or image.mode == "F":
        return _eight_bits(image)
    if image.has_transparency_data:
        return _on_backdrop(image)
    if image.mode in ("L", "RGB"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def _by_bands(image: Image.Image, mode: str, change: Callable[[Image.Image], Image.Image]) -> Image.Image:
    """Work on a few rows at a time, so that the steps in between need no copies of the whole picture."""
    result = Image.new(mode, image.size)
    for top in range(0, image.height, BAND_ROWS):
        result.paste(change(image.crop((0, top, image.width, min(top + BAND_ROWS, image.height)))), (0, top))
    return result


def _sample(image: Image.Image) -> Image.Image:
    return image.resize((min(image.width, 1024), min(image.height, 1024)), Image.Resampling.NEAREST)


def _eight_bits(image: Image.Image) -> Image.Image:
    # Scanners put 10, 12 or 16 bits in a 16-bit file, so the brightest sample sets the scale.
    gain = np.float32(255 / max(float(np.nan_to_num(np.asarray(_sample(image))).max()), 1))

    def scaled(band: Image.Image) -> Image.Image:
        return Image.fromarray(np.clip(np.nan_to_num(np.asarray(band) * gain + 0.5), 0, 255).astype(np.uint8))

    return _by_bands(image, "L", scaled)


def _on_backdrop(image: Image.Image) -> Image.Image:
    sample = np.asarray(_sample(image).convert("RGBA"))
    visible = sample[sample[..., 3] > 127][:, :3].mean(axis=1)
    backdrop = DARK if visible.size and np.percentile(visible, 1) > LIGHT_INK else WHITE

    def laid(band: Image.Image) -> Image.Image:
        ink, page = band.convert("RGBA"), Image.new("RGB", band.size, backdrop)
        page.paste(ink, mask=ink)
        return page

    return _by_bands(image, "RGB", laid)
