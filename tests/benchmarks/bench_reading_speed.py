"""How long a 12-megapixel photo takes to read on one core, beside merely decoding it with `cv2.imread`.

Times are processor time, the median of several runs that take turns with the baseline.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OPENCV_FOR_THREADS_NUM"] = "1"

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from tests import needs
from tests.benchmarks.bench_retakes import UNTUNED_SEEDS
from tests.vision.scenes import make_scene
from vision.reader import read_photo

RUNS = 5
MOST_RATIO = 2.5
MOST_SECONDS = 3


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def at_12_megapixels(jpeg):
    image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    factor = (12e6 / image.shape[0] / image.shape[1]) ** 0.5
    return cv2.imencode(".jpg", cv2.resize(image, None, fx=factor, fy=factor, interpolation=cv2.INTER_CUBIC))[
        1
    ].tobytes()


def hard_pictures():
    """Those that make the reader try everything."""
    yield "63 cards on a checked cloth", make_scene(1, size=63, table="checked", module_px=6).jpeg
    yield "63 cards on wood, and a finger", make_scene(3, size=63, table="wood", fault="finger", module_px=6).jpeg
    yield "31 cards and an uncut sheet", make_scene(5, size=31, spares="uncut-sheet", fault="finger", module_px=6).jpeg
    wood = cv2.imread(str(needs.shared("photos/duelist.jpg")))[1330:]
    yield "a wooden table without cards", cv2.imencode(".jpg", np.tile(wood, (18, 2, 1)))[1].tobytes()


def main():
    tool, met = needs.shared("tools/retake.py"), True
    with tempfile.TemporaryDirectory() as folder:
        retake = [sys.executable, tool, folder, "--seed", str(UNTUNED_SEEDS[0]), "--only", "12-megapixel"]
        subprocess.run(retake, check=True, stdout=subprocess.DEVNULL)
        for photo in sorted(Path(folder).iterdir()):
            runs = [(seconds(read_photo, photo), seconds(cv2.imread, str(photo))) for _ in range(RUNS)]
            ours, plain = map(statistics.median, zip(*runs, strict=True))
            status = read_photo(photo).status
            print(f"{photo.stem}: {status} in {ours:.3f} s, cv2.imread {plain:.3f} s: {ours / plain:.1f} times")
            met &= status == "ok" and ours <= MOST_RATIO * plain
    print(f"target: at most {MOST_RATIO} times")
    for name, jpeg in hard_pictures():
        spent = seconds(read_photo, at_12_megapixels(jpeg))
        print(f"{name}, at 12 megapixels: {spent:.2f} s")
        met &= spent <= MOST_SECONDS
    print(f"target: at most {MOST_SECONDS} s")
    return int(not met)


if __name__ == "__main__":
    needs.run_script(main)
