"""How large a picture may be."""

from vision.pictures.errors import PictureError, damaged

MAX_BYTES = 50 * 1024 * 1024
MAX_JPEG_PIXELS = 210_000_000
MAX_PIXELS = 60_000_000
"""For every format but JPEG, as only JPEG can be decoded at a reduced size."""
MAX_SIDE = 65_500
"""JPEG's own limit. Decoders spend memory on each row, so a picture one pixel wide needs it too."""


def check_bytes(count: int) -> None:
    if count == 0:
        raise PictureError("empty", "This file is empty. Choose the photo again, or take a new one.")
    if count > MAX_BYTES:
        raise PictureError("too-big", f"This file is bigger than {MAX_BYTES >> 20} MB. Send a smaller copy of it.")


def check_pixels(size: tuple[int, int], limit: int) -> None:
    width, height = size
    if width < 1 or height < 1:
        raise damaged()
    if width * height > limit:
        raise PictureError(
            "too-many-pixels",
            f"This picture is too big: {width} × {height} pixels, and the most for its kind is "
            f"{limit // 1_000_000} megapixels. Send a smaller copy of it.",
        )
    if max(size) > MAX_SIDE:
        raise PictureError(
            "too-many-pixels", f"This picture is more than {MAX_SIDE:,} pixels long. Send a smaller copy of it."
        )
