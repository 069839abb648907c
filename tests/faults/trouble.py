"""Makes faults strike at the worst moment: in the middle of a reading, or of a round's transaction."""

import io
from functools import cache
from pathlib import Path

from PIL import Image

from robots.engine import HOUSE_BOTS
from tests.fixtures.servers import wait_for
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


class Saboteur:
    """A site that is started with `env` obeys the marks above, and the gate."""

    def __init__(self, folder):
        self.folder = folder
        self.env = {
            "PYTHONPATH": str(Path(__file__).with_name("saboteur")),
            "SABOTEUR_FOLDER": str(folder),
            "TABLEBOTS_LOG_LEVEL": "info",
        }

    def stalled_reader(self):
        return self._pid_in("stalled")

    def stall_again(self):
        (self.folder / "stalled").unlink()

    def crashes(self):
        return len((self.folder / "crashes").read_text().splitlines())

    def close_gate(self):
        """From now on a worker writes each round of a tournament, or chunk of new leaders, and waits to commit."""
        (self.folder / "gate").touch()

    def held_worker(self):
        return self._pid_in("held")

    def let_one_through(self):
        (self.folder / "held").unlink(missing_ok=True)

    def open_gate(self):
        (self.folder / "gate").unlink()
        self.let_one_through()

    def _pid_in(self, name):
        file = self.folder / name
        return wait_for(lambda: int(file.read_text()), seconds=240, what=name, ignoring=(OSError, ValueError))
