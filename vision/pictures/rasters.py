"""The formats that can only be decoded whole: PNG, WebP, AVIF, HEIC, GIF, BMP and TIFF."""

import io
from typing import BinaryIO

from PIL import (
    AvifImagePlugin,
    BmpImagePlugin,
    GifImagePlugin,
    Image,
    PngImagePlugin,
    TiffImagePlugin,
    WebPImagePlugin,
)

from vision.pictures import exif
from vision.pictures.limits import MAX_PIXELS, check_pixels

# `Image.open` would try every plugin, and apply a size limit of its own that is global to the process.
PLUGINS = {
    "avif": AvifImagePlugin.AvifImageFile,
    "bmp": BmpImagePlugin.BmpImageFile,
    "gif": GifImagePlugin.GifImageFile,
    "png": PngImagePlugin.PngImageFile,
    "tiff": TiffImagePlugin.TiffImageFile,
    "webp": WebPImagePlugin.WebPImageFile,
}


def read_header(file: BinaryIO, kind: str) -> None:
    file.seek(0)
    if kind == "heic":
        import pi_heif

        check_pixels(pi_heif.open_heif(file.read()).size, MAX_PIXELS)
    else:
        check_pixels(PLUGINS[kind](file).size, MAX_PIXELS)


def decode(data: bytes, kind: str) -> tuple[Image.Image, int]:
    """The pixels, and the EXIF orientation that is still to be applied to them."""
    if kind == "heic":
        import pi_heif

        heif = pi_heif.open_heif(data)
        return Image.frombuffer(heif.mode, heif.size, heif.data, "raw", heif.mode, heif.stride, 1), 1
    image = PLUGINS[kind](io.BytesIO(data))
    image.load()
    return image, exif.orientation(image.info.get("exif") or b"")
