"""Picture files as phones, apps and scanners save them, and as they should not."""

import io
import struct
import zlib

import numpy as np
import pillow_heif
from PIL import Image


def landmarks(width=64, height=48):
    """A smooth colour picture that looks different after every turn and mirroring."""
    corners = np.array([[[0, 0, 0], [250, 60, 60]], [[60, 200, 200], [255, 255, 255]]], np.uint8)
    return Image.fromarray(corners).resize((width, height), Image.Resampling.BILINEAR)


def save(picture, kind, **options):
    if kind == "HEIF":
        pillow_heif.register_heif_opener()
        options["enc_params"] = {"preset": "ultrafast"}
    stream = io.BytesIO()
    picture.save(stream, kind, **options)
    return stream.getvalue()


def pdf_of_pages(count):
    page = landmarks(8, 8)
    return save(page, "PDF", save_all=True, append_images=[page] * (count - 1))


def png_chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def claiming_size(kind, width, height, **options):
    """A small file whose header claims this size."""
    data = save(landmarks(64, 64), kind, **options)

    def patched(after, skip, new):
        at = data.index(after) + skip
        return data[:at] + new + data[at + len(new) :]

    match kind:
        case "JPEG":
            return patched(
                b"\xff\xc2" if options.get("progressive") else b"\xff\xc0", 5, struct.pack(">HH", height, width)
            )
        case "PNG":
            return data[:8] + png_chunk(b"IHDR", struct.pack(">II", width, height) + data[24:29]) + data[33:]
        case "WEBP":
            return patched(b"VP8 ", 14, struct.pack("<HH", width, height))
        case "AVIF" | "HEIF":
            return patched(b"ispe", 8, struct.pack(">II", width, height))
        case "GIF":
            return patched(b"GIF", 6, struct.pack("<HH", width, height))
        case "BMP":
            return patched(b"BM", 18, struct.pack("<II", width, height))
        case "PDF":
            return data.replace(b"/Width 64", b"/Width %d" % width).replace(b"/Height 64", b"/Height %d" % height)
    raise ValueError(kind)
