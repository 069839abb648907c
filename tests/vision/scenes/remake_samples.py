"""Make the pictures in vision/samples again: `python -m tests.vision.scenes.remake_samples [LANGUAGE...]`."""

import io
import sys

import numpy as np
from PIL import Image

from robots import languages
from tests.vision.scenes import make_scene
from vision.samples import SAMPLES

SIZE = (1120, 840)
QUALITY = 74
COMMON = {"deck": "ours", "grey": False, "mirrored": False, "light": "even", "blur": "sharp", "quality": 98}
# The seeds were chosen for their looks.
LOOKS = {
    "hunter": (4, {"table": "wood", "turn": -3, "tilt": 12, "clutter": ("pen",)}),
    "lookout": (19, {"table": "checked", "turn": 4, "tilt": 10, "clutter": ()}),
    "survivor": (23, {"table": "wood", "turn": 3, "tilt": 18, "clutter": ("mug",)}),
    "trickster": (25, {"table": "wood", "turn": -4, "tilt": 8, "clutter": ()}),
}


def sample_picture(name, seed, looks):
    scene = make_scene(
        seed, program=SAMPLES[name].program, untidiness=0.3, tight=False, module_px=14, frame=4 / 3, **COMMON, **looks
    )
    picture = Image.open(io.BytesIO(scene.jpeg)).resize(SIZE, Image.Resampling.LANCZOS)
    # As a phone's white balance would, make the paper white.
    return picture.point([min(round(level * 250 / white), 255) for white in _paper(picture) for level in range(256)])


def _paper(picture):
    return np.percentile(np.asarray(picture), 97, axis=(0, 1))


if __name__ == "__main__":
    for code in [languages.code_for(wanted) for wanted in sys.argv[1:]] or languages.codes():
        for name, sample in SAMPLES.items():
            seed, looks = LOOKS[name]
            path = sample.path if code == languages.SOURCE else sample.path.parent / code / sample.path.name
            path.parent.mkdir(exist_ok=True)
            picture = sample_picture(name, seed, looks | {"languages": (code,)})
            picture.save(path, quality=QUALITY, optimize=True, progressive=True)
            print(f"{code} {path.name}: {path.stat().st_size // 1000} kB")
