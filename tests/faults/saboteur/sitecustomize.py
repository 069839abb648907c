"""Python loads this at start-up. It makes workers hang, crash and wait on cue: see ../trouble.py."""

import os
import signal
import sys
import time
from contextlib import contextmanager
from pathlib import Path

FOLDER = Path(os.environ["SABOTEUR_FOLDER"])


def sabotage_the_reader():
    import vision.reader

    read_photo = vision.reader.read_photo

    def read_or_misbehave(data):
        if data.endswith(b"CRASH"):
            with (FOLDER / "crashes").open("a") as crashes:
                print(os.getpid(), file=crashes)
            os.kill(os.getpid(), signal.SIGKILL)
        if data.endswith(b"STALL") and not (FOLDER / "stalled").exists():
            (FOLDER / "stalled").write_text(str(os.getpid()))
            time.sleep(3600)
        return read_photo(data)

    vision.reader.read_photo = read_or_misbehave


def gate_the_rounds(**_signal):
    from leagues.tournaments import running
    from tablebots.jobs.claims import Claim

    running.CHUNK_SECONDS = 3600  # Or a slow machine would split a round, which would then need two cues.
    finish = Claim.finish

    @contextmanager
    def finish_on_cue(claim):
        with finish(claim):
            yield
            if claim.job.kind in ("play-tournament", "change-leaders") and (FOLDER / "gate").exists():
                (FOLDER / "held").write_text(str(os.getpid()))
                while (FOLDER / "held").exists() and (FOLDER / "gate").exists():
                    time.sleep(0.05)

    Claim.finish = finish_on_cue


if "photos" in sys.orig_argv:
    sabotage_the_reader()
if "matches" in sys.orig_argv:
    from celery.signals import worker_process_init

    worker_process_init.connect(gate_the_rounds)  # By then Django is set up.
