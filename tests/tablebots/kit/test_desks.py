import io
import subprocess
import sys
import threading
from contextlib import ExitStack, nullcontext

import pytest
from PIL import Image

from tablebots.accounts import metering
from tablebots.bots import photos
from tablebots.kit import desks
from tablebots.kit.refusals import Refusal
from tests.vision.pictures.files import claiming_size

HOLD = """
import sys
from pathlib import Path
from django.conf import settings
from tablebots.kit.desks import desks
settings.configure(DATA_DIR=Path(sys.argv[1]))
with desks(1):
    print(flush=True)
    input()
"""


@pytest.fixture
def held_elsewhere(settings, tmp_path, monkeypatch):
    monkeypatch.setattr(desks, "DESKS", 2)
    settings.DATA_DIR = tmp_path
    with ExitStack() as stack:

        def hold():
            command = [sys.executable, "-c", HOLD, tmp_path]
            process = stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
            stack.callback(process.kill)
            assert process.stdout.readline()
            return process

        yield hold


def has_to_wait(turn, holder, monkeypatch):
    """Whether the turn comes only once the holder has been killed."""
    waited = threading.Event()

    def pause(_seconds):
        waited.set()
        holder.kill()
        holder.wait()

    with monkeypatch.context() as patch:
        patch.setattr(desks, "sleep", pause)
        with turn:
            return waited.is_set()


@pytest.mark.slow
def test_the_simulators_limit_counts_every_web_process_but_no_dead_one(held_elsewhere, monkeypatch):
    monkeypatch.setattr(metering, "LONGEST_WAIT_SECONDS", 1000)
    monkeypatch.setattr(metering, "charged", lambda who, rate: nullcontext())
    first = held_elsewhere()
    assert not has_to_wait(metering.metered("ann"), first, monkeypatch)
    held_elsewhere()
    with monkeypatch.context() as patch:
        patch.setattr(metering, "LONGEST_WAIT_SECONDS", -1)
        with pytest.raises(Refusal, match="busy"), metering.metered("ann"):
            pass
    assert has_to_wait(metering.metered("ann"), first, monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "PDF"])
def test_only_a_large_picture_waits_for_room(held_elsewhere, monkeypatch, kind):
    holder = held_elsewhere()
    Image.new("RGB", (64, 48)).save(small := io.BytesIO(), "PNG")
    for data in small.getvalue(), claiming_size("JPEG", 5712, 4284), b"no picture":
        assert not has_to_wait(photos.turn_to_read(data), holder, monkeypatch)
    assert has_to_wait(photos.turn_to_read(claiming_size(kind, 8000, 6000)), holder, monkeypatch)
