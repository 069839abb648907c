"""A scanner's PDF: one page, and perhaps some blank ones.

A PDF is a program for drawing, and its header bounds neither time nor memory. PDFium is not thread-safe either.
So each one is drawn by a process of its own, under limits.
"""

import json
import subprocess
import sys
from pathlib import Path

from PIL import Image

from vision import messages
from vision.pictures import pages
from vision.pictures.errors import PictureError, cut_short, damaged
from vision.pictures.limits import MAX_PIXELS, check_pixels

RENDERER = Path(__file__).with_name("pdf_renderer.py")
TIME_LIMIT = 400
"""Seconds by the clock, for a renderer that hangs. The real limit is its own, on processor time."""
END_WITHIN = 2048
"""How many bytes may follow a PDF's end marker."""


def render(data: bytes) -> Image.Image:
    # PDFium would mend a file that is cut short, and draw what is left of it.
    if b"%%EOF" not in data[-END_WITHIN:]:
        raise cut_short()
    drawn = _draw(data)
    if len(drawn) == 1:
        return drawn[0]
    used = [index for index, preview in enumerate(drawn) if not pages.is_blank(preview)]
    if len(used) > 1:
        raise _several_pages(len(drawn))
    return _draw(data, max(used or range(len(drawn)), key=lambda index: pages.fullness(drawn[index])))[0]


def _several_pages(count: int) -> PictureError:
    return PictureError("several-pages", messages.SEVERAL_PAGES(pages=count))


def _draw(data: bytes, *chosen: int) -> list[Image.Image]:
    """The chosen page or the only one, in full. Otherwise a preview of each."""
    arguments = (MAX_PIXELS, pages.MAX_PAGES, pages.PREVIEW_SIDE, *chosen)
    command = [sys.executable, "-P", str(RENDERER), *map(str, arguments)]
    try:
        output = subprocess.check_output(command, input=data, stderr=subprocess.DEVNULL, timeout=TIME_LIMIT)
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError) as error:
        raise PictureError("damaged", messages.DAMAGED_PDF()) from error
    line_end = output.index(b"\n")
    match json.loads(output[:line_end]):
        case {"bitmaps": bitmaps}:
            pixels, drawn = memoryview(output)[line_end + 1 :], []
            for width, height, stride in bitmaps:
                drawn.append(Image.frombytes("RGB", (width, height), pixels, "raw", "BGR", stride))
                pixels = pixels[height * stride :]
            return drawn
        case {"locked": True}:
            raise PictureError("locked", messages.LOCKED())
        case {"pages": count} if count > 1:
            raise _several_pages(count)
        case {"picture": [width, height]}:
            check_pixels((width, height), MAX_PIXELS)
    raise damaged()
