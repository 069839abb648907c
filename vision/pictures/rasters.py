"""The formats that can only be decoded whole: PNG, WebP, AVIF, HEIC, GIF, BMP and TIFF."""

import io
from collections.abc import Callable
from typing import BinaryIO

import numpy as np
from PIL import AvifImagePlugin, BmpImagePlugin, GifImagePlugin, Image, PngImagePlugin, TiffImagePlugin

from vision.pictures import containers, exif, pages, png
from vision.pictures.errors import damaged
from vision.pictures.flatten import flatten
from vision.pictures.limits import MAX_PIXELS, check_pixels

# `Image.open` would try every plugin, and apply a size limit of its own that is global to the process.
PLUGINS: dict[str, Callable[[BinaryIO], Image.Image]] = {
    "avif": AvifImagePlugin.AvifImageFile,
    "bmp": BmpImagePlugin.BmpImageFile,
    "gif": GifImagePlugin.GifImageFile,
    "png": PngImagePlugin.PngImageFile,
    "tiff": TiffImagePlugin.TiffImageFile,
}


def read_header(file: BinaryIO, kind: str) -> tuple[int, int]:
    file.seek(0)
    if kind in ("heic", "avif"):
        size = containers.heif_size(file)
    elif kind == "webp":
        size = containers.webp_size(file)
    elif kind == "png":
        size = png.size(file.read(24))
    else:
        size = PLUGINS[kind](file).size
    check_pixels(size, MAX_PIXELS)
    return size


def decode(data: bytes, kind: str) -> tuple[Image.Image, int]:
    """The pixels, and the EXIF orientation that is still to be applied to them."""
    if kind == "heic":
        return _heic(data), 1
    if kind == "tiff":
        return _tiff(data), 1
    if kind == "webp":
        return _webp(data), exif.orientation(containers.webp_exif(data))
    data, block = png.split(data) if kind == "png" else (data, b"")
    image = PLUGINS[kind](io.BytesIO(data))
    check_pixels(image.size, MAX_PIXELS)
    image.load()
    # The AVIF plugin's object holds on to the decoder's own buffers. A copy lets them go.
    return image.copy() if kind == "avif" else image, exif.orientation(block or image.info.get("exif") or b"")


def _tiff(data: bytes) -> Image.Image:
    """The first page that isn't blank. Pillow turns it upright."""
    fullness = []
    for index in range(pages.MAX_PAGES):
        try:
            page = _tiff_page(data, index)
        except EOFError:
            break
        if not pages.is_blank(page):
            return page
        fullness.append(pages.fullness(page))
        del page
    return _tiff_page(data, int(np.argmax(fullness)))


def _tiff_page(data: bytes, index: int) -> Image.Image:
    image = PLUGINS["tiff"](io.BytesIO(data))
    image.seek(index)
    check_pixels(image.size, MAX_PIXELS)
    image.load()
    return flatten(image)


def _heic(data: bytes) -> Image.Image:
    """Upright already: libheif applies the file's own turn and mirror, which EXIF only repeats."""
    import pillow_heif

    heif = pillow_heif.open_heif(data)
    check_pixels(heif.size, MAX_PIXELS)
    return Image.frombytes(heif.mode, heif.size, heif.data, "raw", heif.mode, heif.stride)


def _webp(data: bytes) -> Image.Image:
    """Pillow's WebP decoder holds four copies of the picture, which passes 1 GB at the limit."""
    import cv2

    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise damaged()
    mode, order = ("RGBA", "BGRA") if pixels.shape[2] == 4 else ("RGB", "BGR")
    return Image.frombytes(mode, (pixels.shape[1], pixels.shape[0]), pixels.data, "raw", order)
