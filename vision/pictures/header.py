"""What a file is, from its first bytes, and whether it is within the limits. No pixel is decoded here."""

import io
import math
from typing import BinaryIO

from vision import messages
from vision.pictures import jpeg, rasters
from vision.pictures.errors import PictureError, refusing_damage
from vision.pictures.limits import MAX_PIXELS, check_bytes

SIGNATURES = {
    b"\xff\xd8\xff": "jpeg",
    b"\x89PNG\r\n\x1a\n": "png",
    b"GIF87a": "gif",
    b"GIF89a": "gif",
    b"II*\0": "tiff",
    b"MM\0*": "tiff",
}
HEIF_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"}
SNIFF_BYTES = 1024
"""A PDF may have this much before its signature."""


def check_header(file: BinaryIO) -> str:
    """Name the file's format, or raise `PictureError`. The file is left open, at its start.

    A file that passes can still be refused when it is opened. A PDF is only recognised here, not parsed.
    """
    try:
        check_bytes(file.seek(0, io.SEEK_END))
        file.seek(0)
        kind = sniff(file.read(SNIFF_BYTES))
        with refusing_damage():
            if kind == "jpeg":
                jpeg.read_header(file)
            elif kind != "pdf":
                rasters.read_header(file, kind)
        return kind
    finally:
        file.seek(0)


def most_pixels(data: bytes) -> int:
    """How many pixels opening the file may bring. It is 0 for one that its header shows to be no use."""
    file = io.BytesIO(data)
    try:
        kind = check_header(file)
    except PictureError:
        return 0
    if kind == "pdf":
        return MAX_PIXELS
    return math.prod(jpeg.read_header(file).size if kind == "jpeg" else rasters.read_header(file, kind))


def sniff(start: bytes) -> str:
    for signature, kind in SIGNATURES.items():
        if start.startswith(signature):
            return kind
    if start[:4] == b"RIFF" and start[8:12] == b"WEBP":
        return "webp"
    if start[:2] == b"BM" and start[15:18] == b"\0\0\0":
        return "bmp"
    if start[4:8] == b"ftyp":
        brands = {start[at : at + 4] for at in range(8, min(int.from_bytes(start[:4]), len(start)), 4)}
        if brands & {b"avif", b"avis"}:
            return "avif"
        if brands & HEIF_BRANDS:
            return "heic"
        raise PictureError("not-an-image", messages.VIDEO())
    if b"%PDF-" in start:
        return "pdf"
    raise PictureError("not-an-image", messages.NOT_AN_IMAGE())
