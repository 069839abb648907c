"""Memory to read the largest files that are accepted, and time to refuse those past the limits.

Each file holds a real bot, and is read and annotated in a fresh process. The baseline is Pillow's plain full decode.
Making the files takes most of the time: name a folder as the argument to keep them between runs.
"""

import io
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from robots.engine import HOUSE_BOTS
from tests import needs
from tests.vision.pictures.files import claiming_size, pdf_of_pages, save
from vision.deck import program_png
from vision.pictures import MAX_BYTES, PictureError, open_picture

MEMORY_TARGET_MB, REFUSAL_TARGET_MS = 1000, 1000
JPEG_SIZE, OTHER_SIZE = (16_700, 12_570), (8_940, 6_710)
"""209.9 and 60.0 megapixels."""

LARGEST = {
    "baseline.jpg": (JPEG_SIZE, "RGB", "JPEG", {}),
    "progressive.jpg": (JPEG_SIZE, "RGB", "JPEG", {"progressive": True}),
    "progressive-444.jpg": ((12_640, 9_480), "RGB", "JPEG", {"progressive": True, "subsampling": 0}),
    "cmyk.jpg": (JPEG_SIZE, "CMYK", "JPEG", {}),
    "transparent.png": (OTHER_SIZE, "RGBA", "PNG", {"compress_level": 1}),
    "lossless.webp": (OTHER_SIZE, "RGBA", "WEBP", {"lossless": True, "method": 0, "quality": 0}),
    "photo.avif": (OTHER_SIZE, "RGB", "AVIF", {"speed": 10}),
    "photo.heic": (OTHER_SIZE, "RGB", "HEIF", {"quality": 30}),
    "scan.pdf": (OTHER_SIZE, "RGB", "PDF", {"resolution": 600}),
}

# `ru_maxrss` would start from this process's own peak, which making the files has raised.
PEAK = "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1000)"
READ = f"""
import sys
from pathlib import Path
from robots.engine import HOUSE_BOTS
from vision.reader import annotate, read_photo
reading = read_photo(Path(sys.argv[1]))
annotate(Path(sys.argv[1]), reading)
print(reading.program == HOUSE_BOTS["dodger"])
{PEAK}
"""
PLAIN = f"""
import sys, pillow_heif
from PIL import Image
pillow_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None
Image.open(sys.argv[1]).load()
{PEAK}
"""


def make(path, size, mode, kind, options):
    bot = Image.open(io.BytesIO(program_png(HOUSE_BOTS["dodger"]))).convert(mode)
    picture = Image.new(mode, size, (0, 0, 0, 0) if mode in ("RGBA", "CMYK") else "white")
    # Small in a large frame, so that the reader has to look at the picture in fine detail.
    picture.paste(bot, (size[0] // 3, size[1] // 3))
    path.write_bytes(save(picture, kind, **options))


def run(code, path):
    return subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True, check=True).stdout.split()


def measure_memory(folder):
    print(f"{'Peak memory':22}{'ours':>8}{'Pillow':>10}   read right   target {MEMORY_TARGET_MB} MB")
    met = True
    for name, recipe in LARGEST.items():
        if not (folder / name).exists():
            make(folder / name, *recipe)
        right, peak = run(READ, folder / name)
        plain = "-" if name.endswith(".pdf") else f"{run(PLAIN, folder / name)[0]} MB"
        print(f"{name:22}{peak:>5} MB{plain:>10}   {right}", flush=True)
        met &= int(peak) <= MEMORY_TARGET_MB and right == "True"
    return met


def measure_refusals(folder):
    files = {
        f"{kind}, too many pixels": claiming_size(kind, 16_000, 16_000)
        for kind in ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "PDF")
    }
    files |= {
        "one byte too long": claiming_size("JPEG", 64, 48).ljust(MAX_BYTES + 1),
        "50 MB, not a picture": bytes(MAX_BYTES),
        "50 MB of JPEG comments": b"\xff\xd8" + b"\xff\xfe\0\2" * (MAX_BYTES // 4 - 1),
        "50 MB of PNG chunks": claiming_size("PNG", 64, 48)[:33] + struct.pack(">I4sI", 0, b"teXt", 0) * 4_000_000,
        "JPEG cut short": (folder / "baseline.jpg").read_bytes()[:-1000],
        "PDF of 500 pages": pdf_of_pages(500),
    }
    print(f"\n{'Time to refuse':26}{'ours':>8}{'just reading it':>18}   target {REFUSAL_TARGET_MS} ms")
    met, path = True, folder / "refused"
    for name, data in files.items():
        path.write_bytes(data)
        started, code = time.perf_counter(), None
        path.read_bytes()
        read = time.perf_counter()
        try:
            open_picture(path)
        except PictureError as error:
            code = error.code
        took = 1000 * (time.perf_counter() - read)
        print(f"{name:26}{took:5.0f} ms{1000 * (read - started):15.0f} ms   {code or 'NOT REFUSED'}")
        met &= code is not None and took <= REFUSAL_TARGET_MS
    return met


def main():
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(sys.argv[1] if len(sys.argv) > 1 else temporary)
        folder.mkdir(exist_ok=True)
        return 0 if all([measure_memory(folder), measure_refusals(folder)]) else 1


if __name__ == "__main__":
    needs.run_script(main)
