"""JPEG: walk the segments, so that the decoder gets the pixels of the first picture and nothing else."""

import io
import re
import struct
import zlib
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
END_OF_SCAN = re.compile(rb"\xff[\x01-\xcf\xd8-\xfe]")
MORE_DATA = b"".join(bytes(range(254, -1, -1)) * 2 + bytes((0xFF, restart)) for restart in range(0xD0, 0xD8))
"""A decoder that has all it needs passes over this. One that ran out of data, even at a restart, paints it."""
COEFFICIENTS = range(64)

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
    components: bytes
    """Their ids."""
    progressive: bool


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
            first_scan = file.tell() - len(body) - 4
            return JpegHeader(size, orientation, b"".join(tables), first_scan, held, frame[6::3], progressive)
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
    wanted = {(component, at) for component in header.components for at in COEFFICIENTS}
    for _ in range(MAX_HEADER_STEPS):
        found = MARKER.search(data, position)
        if found and found.group() == END:
            return header.tables + data[header.first_scan : found.end()]
        if not wanted:
            return _given_an_end(data, header, position)
        if not found:
            raise cut_short()
        position = found.end() + max(int.from_bytes(data[found.end() : found.end() + 2]), 2)
        if position > len(data):
            raise cut_short()
        if found.group()[1] == SCAN:
            wanted -= _finished_by(data[found.end() + 2 : position], progressive=header.progressive)
            scans += 1
        if scans > MAX_SCANS:
            break
    raise damaged()


def _finished_by(scan: bytes, *, progressive: bool) -> set[tuple[int, int]]:
    """From a scan's header: each component and coefficient whose last bit it holds."""
    first, last, bits = scan[-3:]
    band = COEFFICIENTS if not progressive else () if bits & 0x0F else range(first, last + 1)
    return {(component, at) for component in scan[1:-3:2] for at in band}


def _given_an_end(data: bytes, header: JpegHeader, last_scan: int) -> bytes:
    """Some phones write their own data straight after the last scan, with no end marker."""
    found = END_OF_SCAN.search(data, last_scan)
    scans = data[header.first_scan : found.start() if found else None]
    # A download that stopped can leave zeros, which would decode. One may be the picture's own.
    scans = scans[: len(scans.rstrip(b"\0")) + 1].rstrip(b"\xff")
    bare = header.tables + scans + END
    if not header.progressive:  # Most cuts show in the blocks' averages, which are several times quicker to decode.
        _check_whole(bare, "L", 8)
    _check_whole(bare, "RGB", _within_memory(header, 1))
    return bare


def decode(bare: bytes, header: JpegHeader, mode: str, reduction: int) -> Image.Image:
    """Decode at 1/1, 1/2, 1/4 or 1/8 of the size: smaller than asked where memory demands it."""
    image = _decode(bare, mode, _within_memory(header, reduction))
    # Where the data stops early but an end marker follows, the decoder silently fills in mid-grey.
    corner = image.crop((image.width - 1, image.height - 1, image.width, image.height)).tobytes()
    if set(corner) <= {127, 128}:
        _check_whole(bare, "L", 8)
    return image


def _check_whole(bare: bytes, mode: str, reduction: int) -> None:
    """If the decoder ran out of data, then more data changes the picture."""
    padded = bare[: -len(END)] + MORE_DATA + END
    if len({zlib.crc32(_decode(file, mode, reduction).tobytes()) for file in (bare, padded)}) > 1:
        raise cut_short()


def _within_memory(header: JpegHeader, reduction: int) -> int:
    # Pillow keeps a colour pixel in four bytes, and a CMYK file is decoded in colour whatever is asked.
    most = min(MAX_PIXELS, (MAX_DECODING_BYTES - header.coefficient_bytes) // 4)
    while header.size[0] * header.size[1] > most * reduction**2:
        reduction *= 2
    return reduction


def _decode(bare: bytes, mode: str, reduction: int) -> Image.Image:
    image = JpegImagePlugin.JpegImageFile(io.BytesIO(bare))
    image.draft(mode, (max(image.width // reduction, 1), max(image.height // reduction, 1)))
    image.load()
    return image
