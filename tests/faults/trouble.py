"""Photos that make trouble for the worker that reads them, on a site started with `saboteur(folder)`."""

import io
from functools import cache
from pathlib import Path

from PIL import Image

from robots.engine import HOUSE_BOTS
from vision.deck import program_png

STALL = b"STALL"  # The first worker to read it writes its pid to the file `stalled`, and hangs.
CRASH = b"CRASH"  # Every worker that reads it adds a line to the file `crashes`, and dies.


@cache
def picture(bot="duelist", trouble=b""):
    """A house bot laid out in our cards. Decoders ignore what follows the picture."""
    image, jpeg = Image.open(io.BytesIO(program_png(HOUSE_BOTS[bot]))), io.BytesIO()
    image.thumbnail((1600, 1600))
    image.save(jpeg, "JPEG", quality=90)
    return jpeg.getvalue() + trouble


def saboteur(folder):
    """The environment that makes a site's photo workers obey the marks."""
    return {"PYTHONPATH": str(Path(__file__).with_name("saboteur")), "SABOTEUR_FOLDER": str(folder)}
