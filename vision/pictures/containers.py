"""The wrappers of WebP (RIFF) and of HEIC and AVIF (ISO boxes), which say how big a picture and its file should be."""

import io
import re
import struct
from typing import BinaryIO

from vision.pictures.errors import cut_short, damaged

MAX_BOXES = 1000
"""A still picture has a handful of boxes at the top level, or of RIFF chunks."""
EXTENT = re.compile(rb"\0\0\0\x14ispe\0\0\0\0(.{8})", re.DOTALL)
MAX_META_BYTES = 4 * 1024 * 1024


def webp_size(file: BinaryIO) -> tuple[int, int]:
    length = file.seek(0, io.SEEK_END)
    file.seek(0)
    start = file.read(30)
    if 8 + int.from_bytes(start[4:8], "little") > length:
        raise cut_short()
    if start[12:16] == b"VP8X":
        return int.from_bytes(start[24:27], "little") + 1, int.from_bytes(start[27:30], "little") + 1
    if start[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", start, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", start, 26)
    return width & 0x3FFF, height & 0x3FFF


def webp_exif(data: bytes) -> bytes:
    position = 12
    for _ in range(MAX_BOXES):
        length = int.from_bytes(data[position + 4 : position + 8], "little")
        if data[position : position + 4] == b"EXIF":
            return data[position + 8 : position + 8 + length]
        position += 8 + length + length % 2
    return b""


def heif_size(file: BinaryIO) -> tuple[int, int]:
    """The largest of the pictures in a HEIC or AVIF file, which also holds tiles and previews."""
    length, position = file.seek(0, io.SEEK_END), 0
    sizes: list[tuple[int, ...]] = []
    for _ in range(MAX_BOXES):
        file.seek(position)
        head = file.read(16)
        kind, extent = head[4:8], int.from_bytes(head[:4])
        if extent == 1:
            extent = int.from_bytes(head[8:])
        extent = extent or length - position
        # Other boxes may overrun: phones append videos and data of their own.
        if position + extent > length and kind in (b"ftyp", b"meta", b"mdat"):
            raise cut_short()
        if kind == b"meta" and not sizes:
            sizes = [struct.unpack(">II", found) for found in EXTENT.findall(file.read(min(extent, MAX_META_BYTES)))]
        position += extent
        if position >= length:
            break
    if not sizes:
        raise damaged()
    width, height = max(sizes, key=lambda size: size[0] * size[1])
    return width, height
