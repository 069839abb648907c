"""A scanner's one-page PDF.

A PDF is a program for drawing, and its header bounds neither time nor memory. PDFium is not thread-safe either.
So each one is drawn by a process of its own, under limits.
"""

import json
import subprocess
import sys
from pathlib import Path

from PIL import Image

from vision import messages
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
    command = [sys.executable, "-P", str(RENDERER), str(MAX_PIXELS)]
    try:
        output = subprocess.run(command, input=data, capture_output=True, timeout=TIME_LIMIT, check=True).stdout
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError) as error:
        raise PictureError("damaged", messages.DAMAGED_PDF()) from error
    line_end = output.index(b"\n")
    match json.loads(output[:line_end]):
        case {"size": [width, height], "stride": stride}:
            return Image.frombytes("RGB", (width, height), memoryview(output)[line_end + 1 :], "raw", "BGR", stride)
        case {"locked": True}:
            raise PictureError("locked", messages.LOCKED())
        case {"pages": pages} if pages > 1:
            raise PictureError("several-pages", messages.SEVERAL_PAGES(pages=pages))
        case {"picture": [width, height]}:
            check_pixels((width, height), MAX_PIXELS)
    raise damaged()
