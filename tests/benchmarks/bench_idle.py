"""How soon an embedded site answers, and what it holds at rest, beside one Python with Django, NumPy and OpenCV.

The site is installed from its wheel, as libraries load some of our development tools wherever they find them.
"""

import http.client
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil

from tests import needs
from tests.fixtures.installed import install
from tests.fixtures.live import Site
from tests.fixtures.photos import real_photos
from tests.fixtures.servers import wait_for

TARGET_SECONDS, TARGET_MB = 3, 300
STARTS = 3
LIBRARIES = "import celery.app.base, cv2, django.core.wsgi, django.db.models, numpy; print(flush=True); input()"


def megabytes(processes):
    """PSS: a page that several processes share counts once in all."""
    return sum(process.memory_full_info().pss for process in processes) / 1e6


def held(site):
    return megabytes([psutil.Process(site.process.pid), *site.children()])


@contextmanager
def timed_start(site):
    """Gives the seconds until the home page has come, by the clock and of the web process's processor time."""
    started = time.perf_counter()
    site.launch()
    try:
        while True:
            assert site.process.poll() is None, site.log()
            with suppress(ConnectionRefusedError), closing(http.client.HTTPConnection("127.0.0.1", site.port)) as web:
                web.request("GET", "/")
                assert web.getresponse().status == 200
                break
            time.sleep(0.02)
        yield time.perf_counter() - started, sum(psutil.Process(site.process.pid).cpu_times()[:2])
    finally:
        site.stop()


def starts(command):
    """Seconds for a new site, and for its second start."""
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(2):
            with timed_start(Site(folder, command=command)) as seconds:
                yield seconds


def rest(site):
    site.visitor().settled_standings()
    wait_for(lambda: site.get("/readyz").is_success and len(site.children()) == 2, what="the site to rest")


def memory(command):
    """Megabytes after the start, and after a rush of photos and entries has passed."""
    with tempfile.TemporaryDirectory() as folder, timed_start(site := Site(folder, command=command)):
        rest(site)
        fresh = held(site)
        players = [(site.register(), path.read_bytes()) for path, _ in real_photos() * 2]
        for player, version in [(player, player.add_bot(player.name, photo=photo)) for player, photo in players]:
            player.enter(player.wait_until_read(version))
        rest(site)
        return fresh, held(site)


def baseline():
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", LIBRARIES], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as python:
        python.stdout.readline()
        found = time.perf_counter() - started, megabytes([psutil.Process(python.pid)])
        python.communicate(b"\n")
    return found


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy is compiled, as this is after one start.
    with tempfile.TemporaryDirectory() as folder:
        command = install(Path(folder), source="wheel")
        fresh, used = memory(command)
        first, later = np.median([list(starts(command)) for _ in range(STARTS)], axis=0)
    for name, (clock, processor) in {"a new site": first, "its second start": later}.items():
        print(f"{name}: the home page comes after {clock:.2f} s ({processor:.2f} s of processor), median of {STARTS}")
    print(f"at rest: {fresh:.0f} MB after the start, and {used:.0f} MB after a rush")
    print("baseline, one Python that only imports the libraries: {:.2f} s, {:.0f} MB".format(*baseline()))
    print(f"target: {TARGET_SECONDS} s, {TARGET_MB} MB")
    return bool(max(first[0], later[0]) > TARGET_SECONDS or max(fresh, used) > TARGET_MB)


if __name__ == "__main__":
    needs.run_script(main)
