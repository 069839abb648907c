"""JPEG: walk the segments, so that the decoder gets the pixels of the first picture and nothing else."""

import io
import re
import struct
from dataclasses import dataclass
from typing import BinaryIO

from PIL import Image, JpegImagePlugin

from vision import messages
from vision.pictures import exif
from vision.pictures.errors import PictureError, cut_short, damaged
from vision.pictures.limits import MAX_JPEG_PIXELS, MAX_PIXELS, check_pixels

START, END = b"\xff\xd8", b"\xff\xd9"
SCAN, EXIF, JFIF, ADOBE = 0xDA, 0xE1, 0xE0, 0xEE
FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
PROGRESSIVE_FRAMES = (0xC2, 0xCA)
MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")

MAX_HEADER_STEPS = 70_000
"""Segments and stray bytes before the first scan. A phone writes a few dozen segments."""
MAX_SCANS = 100
"""Each scan is a pass over the whole picture. Encoders write about ten."""
MAX_COEFFICIENT_BYTES = 720_000_000
"""A JPEG of several scans is held whole at 2 bytes a sample, however small it is decoded."""
MAX_DECODING_BYTES = 760_000_000
"""For those and the pixels together. It leaves room within 1 GB for the file and the rest of the process."""


@dataclass(frozen=True)
class JpegHeader:
    size: tuple[int, int]
    orientation: int
    tables: bytes
    """The segments that decoding needs, without metadata."""
    first_scan: int
    """An offset into the file."""
    coefficient_bytes: int


def read_header(file: BinaryIO) -> JpegHeader:
    file.seek(len(START))
    tables, frame, progressive, orientation = [START], b"", False, 1
    for _ in range(MAX_HEADER_STEPS):
        marker = _take(file, 2)
        if not MARKER.match(marker):
            file.seek(-1, io.SEEK_CUR)
            continue
        kind, length = marker[1], _take(file, 2)
        body = _take(file, max(int.from_bytes(length) - 2, 0))
        if kind == SCAN:
            size, held = _checked_size(frame, progressive=progressive, components_in_scan=body[0])
            return JpegHeader(size, orientation, b"".join(tables), file.tell() - len(body) - 4, held)
        if kind in FRAMES:
            if frame:
                raise damaged()
            frame, progressive = body, kind in PROGRESSIVE_FRAMES
        if kind == EXIF and body.startswith(b"Exif\0\0") and orientation == 1:
            orientation = exif.orientation(body)
        # The JFIF and Adobe segments say which colour space the samples are in.
        if kind < JFIF or (kind in (JFIF, ADOBE) and len(body) >= 12):
            tables.append(marker + length + body)
    raise damaged()


def _take(file: BinaryIO, count: int) -> bytes:
    data = file.read(count)
    if len(data) < count:
        raise cut_short()
    return data


def _checked_size(frame: bytes, *, progressive: bool, components_in_scan: int) -> tuple[tuple[int, int], int]:
    """The picture's size, and the bytes that the decoder needs for its coefficients."""
    height, width, components = struct.unpack_from(">HHB", frame, 1)
    check_pixels((width, height), MAX_JPEG_PIXELS)
    if not progressive and components_in_scan >= components:
        return (width, height), 0
    across, down = zip(*(divmod(sampling, 16) for sampling in frame[7::3]), strict=True)
    held = 2 * width * height * sum(a * d for a, d in zip(across, down, strict=True)) // (max(across) * max(down))
    if held > MAX_COEFFICIENT_BYTES:
        raise PictureError("too-many-pixels", messages.BIG_PROGRESSIVE())
    return (width, height), held


def first_picture(data: bytes, header: JpegHeader) -> bytes:
    """A bare JPEG file, without the previews or the video that phones append."""
    position, scans = header.first_scan, 0
    for _ in range(MAX_HEADER_STEPS):
        found = MARKER.search(data, position)
        if not found:
            raise cut_short()
        if found.group() == END:
            return header.tables + data[header.first_scan : found.end()]
        scans += found.group()[1] == SCAN
        if scans > MAX_SCANS:
            break
        position = found.end() + int.from_bytes(data[found.end() : found.end() + 2])
    raise damaged()


def decode(bare: bytes, header: JpegHeader, mode: str, reduction: int) -> Image.Image:
    """Decode at 1/1, 1/2, 1/4 or 1/8 of the size: smaller than asked where memory demands it."""
    # Pillow keeps a colour pixel in four bytes, and a CMYK file is decoded in colour whatever is asked.
    most = min(MAX_PIXELS, (MAX_DECODING_BYTES - header.coefficient_bytes) // 4)
    while header.size[0] * header.size[1] > most * reduction**2:
        reduction *= 2
    image = _decode(bare, mode, reduction)
    # Where the data stops early but an end marker follows, the decoder silently fills in mid-grey. If it ran out of
    # data, then more data changes the picture.
    corner = image.crop((image.width - 1, image.height - 1, image.width, image.height)).tobytes()
    if set(corner) <= {127, 128}:
        padded = bare[: -len(END)] + bytes(range(255)) * 16 + END
        if _decode(padded, "L", 8).tobytes() != _decode(bare, "L", 8).tobytes():
            raise cut_short()
    return image


def _decode(bare: bytes, mode: str, reduction: int) -> Image.Image:
    image = JpegImagePlugin.JpegImageFile(io.BytesIO(bare))
    image.draft(mode, (max(image.width // reduction, 1), max(image.height // reduction, 1)))
    image.load()
    return image
