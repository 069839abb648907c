"""PNG: walk the chunks, so that the decoder gets checked pixels and nothing else."""

import struct
import zlib

from vision.pictures.errors import cut_short, damaged

SIGNATURE_BYTES = 8
PIXEL_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
MAX_CHUNKS = 500_000
"""Encoders write chunks of a row or more, which makes tens of thousands at most."""


def size(start: bytes) -> tuple[int, int]:
    if len(start) < 24:
        raise cut_short()
    if start[12:16] != b"IHDR":
        raise damaged()
    width, height = struct.unpack_from(">II", start, 16)
    return width, height


def split(data: bytes) -> tuple[bytes, bytes]:
    """A bare PNG file, and the EXIF block that it had. Pillow would refuse it over a large or broken comment."""
    view, position, exif = memoryview(data), SIGNATURE_BYTES, b""
    kept = [view[:position]]
    for _ in range(MAX_CHUNKS):
        kind, end = data[position + 4 : position + 8], position + 12 + int.from_bytes(view[position : position + 4])
        if end > len(data):
            raise cut_short()
        if kind in PIXEL_CHUNKS:
            if zlib.crc32(view[position + 4 : end - 4]) != int.from_bytes(view[end - 4 : end]):
                raise damaged()
            kept.append(view[position:end])
        if kind == b"eXIf":
            exif = data[position + 8 : end - 4]
        if kind == b"IEND":
            return b"".join(kept), exif
        position = end
    raise damaged()
