"""Python loads this at start-up. It stands in for a decoder that hangs or crashes: see ../trouble.py."""

import os
import signal
import sys
import time
from pathlib import Path


def sabotage_the_reader():
    import vision.reader

    folder, read_photo = Path(os.environ["SABOTEUR_FOLDER"]), vision.reader.read_photo

    def read_or_misbehave(data):
        if data.endswith(b"CRASH"):
            with (folder / "crashes").open("a") as crashes:
                print(os.getpid(), file=crashes)
            os.kill(os.getpid(), signal.SIGKILL)
        if data.endswith(b"STALL") and not (folder / "stalled").exists():
            (folder / "stalled").write_text(str(os.getpid()))
            time.sleep(3600)
        return read_photo(data)

    vision.reader.read_photo = read_or_misbehave


if "photos" in sys.orig_argv:
    sabotage_the_reader()
