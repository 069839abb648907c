"""The process that draws a PDF. It reads the file, and writes a line of JSON followed by any pixels.

It is run as a script, without the package, so that it starts quickly.
"""

import json
import sys

import pypdfium2
from pypdfium2 import raw

from tablebots.system import limit_this_process

MEMORY_LIMIT = 800 * 1024 * 1024
CPU_LIMIT = 20
"""Seconds. It ends the process even if the one that started it has died."""
SMALLEST_SIDE, LARGEST_SIDE = 2400, 7016
"""Pixels: A4 at about 200, and at 600, dots per inch. Between them, a scan keeps its own resolution."""


def draw(
    data: bytes, max_pixels: int, max_pages: int, preview_side: int, *chosen: int
) -> tuple[dict[str, object], list[bytes]]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        return {"locked": error.err_code == raw.FPDF_ERR_PASSWORD}, []
    if not 1 <= len(document) <= max_pages:
        return {"pages": len(document)}, []
    indices, bitmaps = chosen or range(len(document)), []
    for index in indices:
        page = document[index]
        sizes = [picture.get_px_size() for picture in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])]
        width, height = max(sizes, key=lambda size: size[0] * size[1], default=(0, 0))
        if width * height > max_pixels:
            return {"picture": [width, height]}, []
        side = preview_side if len(indices) > 1 else min(max(width, height, SMALLEST_SIDE), LARGEST_SIDE)
        bitmaps.append(page.render(scale=side / max(page.get_size()), force_bitmap_format=raw.FPDFBitmap_BGR))
        page.close()
    shapes = [[bitmap.width, bitmap.height, bitmap.stride] for bitmap in bitmaps]
    return {"bitmaps": shapes}, [bytes(bitmap.buffer) for bitmap in bitmaps]


if __name__ == "__main__":
    limit_this_process(processor_seconds=CPU_LIMIT, memory_bytes=MEMORY_LIMIT)
    answer, pixels = draw(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))
    sys.stdout.buffer.writelines([json.dumps(answer).encode(), b"\n", *pixels])
