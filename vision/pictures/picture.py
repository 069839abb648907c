"""An opened picture, which gives its pixels at the size that is asked for."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from vision import messages
from vision.pictures import jpeg, pdf, rasters
from vision.pictures.errors import PictureError, refusing_damage
from vision.pictures.flatten import flatten
from vision.pictures.header import check_header
from vision.pictures.limits import MAX_BYTES, check_bytes

Pixels = NDArray[np.uint8]
Decoder = Callable[[str, int], Image.Image]
"""Takes the mode that is wanted and the reduction that is allowed, and may ignore both."""

UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Picture:
    """Pixels only: no metadata gets through. `size` is the upright (width, height).

    A JPEG is decoded on demand, so `grey` and `colour` can raise `PictureError` too. For a JPEG, the cheapest sides
    to ask for are the picture's own divided by 2, 4 or 8 (rounded up), which need no resampling.
    A JPEG of over 60 megapixels comes at half its size at most, or a quarter if it is progressive.
    """

    def __init__(self, kind: str, stored_size: tuple[int, int], orientation: int, decoder: Decoder) -> None:
        self.kind = kind
        self.size = stored_size[::-1] if orientation >= 5 else stored_size
        self._stored_size = stored_size
        self._orientation = orientation
        self._decoder = decoder
        self._decoded: dict[str, Image.Image] = {}

    def grey(self, longest_side: int) -> Pixels:
        """Shape (height, width), shrunk to fit `longest_side` and never enlarged."""
        return self._pixels("L", longest_side)

    def colour(self, longest_side: int) -> Pixels:
        """Shape (height, width, 3) in RGB order, shrunk to fit `longest_side` and never enlarged."""
        return self._pixels("RGB", longest_side)

    def _pixels(self, mode: str, longest_side: int) -> Pixels:
        full = max(self.size)
        side = max(min(longest_side, full), 1)
        image = self._decoded.get(mode)
        if image is None or max(image.size) < side:
            reduction = next(by for by in (8, 4, 2, 1) if -(-full // by) >= side)
            with refusing_damage():
                image = self._decoder(mode, reduction)
                # Grey is made before shrinking and colour after, so that the fewest channels are resampled.
                if image.mode not in ("L", mode):
                    image = image.convert(mode)
            self._decoded[mode] = image
        if max(image.size) > side:
            width, height = (max(round(length * side / full), 1) for length in self._stored_size)
            image = _shrink(image, (width, height))
        if self._orientation in UPRIGHT:
            image = image.transpose(UPRIGHT[self._orientation])
        return np.array(image if image.mode == mode else image.convert(mode))


def _shrink(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    factor = image.width // size[0]
    if (size[0] * factor, size[1] * factor) == image.size:
        return image.reduce(factor)
    return image.resize(size, Image.Resampling.HAMMING, reducing_gap=2)


def open_picture(source: Path | str | bytes) -> Picture:
    """Open a picture of any accepted format, whatever its name says, or raise `PictureError`."""
    data = source if isinstance(source, bytes) else _read(Path(source))
    kind = check_header(io.BytesIO(data))
    with refusing_damage():
        if kind == "jpeg":
            header = jpeg.read_header(io.BytesIO(data))
            bare = jpeg.first_picture(data, header)
            return Picture(kind, header.size, header.orientation, partial(jpeg.decode, bare, header))
        image, orientation = (pdf.render(data), 1) if kind == "pdf" else rasters.decode(data, kind)
        image = flatten(image)
    return Picture(kind, image.size, orientation, lambda mode, by: image)


def _read(path: Path) -> bytes:
    try:
        if path.is_file():
            check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError as error:
        raise PictureError("no-file", messages.NO_FILE()) from error
    except IsADirectoryError as error:
        raise PictureError("no-file", messages.FOLDER()) from error
    except OSError as error:
        raise PictureError("no-file", messages.CANNOT_OPEN(detail=error.strerror)) from error
