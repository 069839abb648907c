"""How large a picture may be."""

from vision import messages
from vision.pictures.errors import PictureError, damaged

MAX_BYTES = 50 * 1024 * 1024
MAX_JPEG_PIXELS = 210_000_000
MAX_PIXELS = 60_000_000
"""For every format but JPEG, as only JPEG can be decoded at a reduced size."""
MAX_SIDE = 65_500
"""JPEG's own limit. Decoders spend memory on each row, so a picture one pixel wide needs it too."""


def check_bytes(count: int) -> None:
    if count == 0:
        raise PictureError("empty", messages.EMPTY())
    if count > MAX_BYTES:
        raise PictureError("too-big", messages.TOO_BIG(megabytes=MAX_BYTES >> 20))


def check_pixels(size: tuple[int, int], limit: int) -> None:
    width, height = size
    if width < 1 or height < 1:
        raise damaged()
    if width * height > limit:
        raise PictureError(
            "too-many-pixels", messages.TOO_MANY_PIXELS(width=width, height=height, most=limit // 1_000_000)
        )
    if max(size) > MAX_SIDE:
        raise PictureError("too-many-pixels", messages.TOO_LONG(most=MAX_SIDE))
