"""A class on a laptop's 256 open files, alone and beside stalled uploads from its own address.

Each pupil keeps six connections open, as a browser does, loads a page and its styles on each, and uploads a photo.
The baseline is the same class with no limit.
"""

import http.client
import shlex
import socket
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from tablebots import system
from tests import needs
from tests.benchmarks.crowd import Person, twelve_megapixels
from tests.fixtures.live import CHEAP_PASSWORDS, TABLEBOTS, running_site
from tests.fixtures.photos import SAMPLE

PUPILS, CONNECTIONS_EACH, STALLED = 40, 6, 1000
PATHS = ["/", "/static/site/site.css", "/leagues/open/"]
STALLED_UPLOAD = b"POST /api/v1/bots/ HTTP/1.1\r\nHost: site\r\nContent-Length: 5000000\r\n\r\n" + bytes(100_000)
CASES = {
    "baseline, no limit": ("true", 0),
    "a soft limit of 256 files": ("ulimit -S -n 256", 0),
    "a hard limit of 256 files": ("ulimit -n 256", 0),
    f"a soft limit, and {STALLED} stalled uploads": ("ulimit -S -n 256", STALLED),
}


class Browser(Person):
    def send(self, *request):
        """It asks again if a connection that it had kept turns out to be closed."""
        was_kept = self.connection.sock is not None
        try:
            return super().send(*request)
        except ConnectionError:
            if not was_kept:
                raise
            self.connection.close()
            return super().send(*request)


def take_part(browser, number, photo, together):
    """What went wrong, if anything."""
    try:
        try:
            for path in PATHS:
                browser.open(path)
        finally:
            together.wait()  # Now all connections are open.
        browser.open(PATHS[0])
        if number % CONNECTIONS_EACH == 0:
            browser.register(f"child-{number}")
            assert browser.upload(photo)["program"] == SAMPLE.program.to_json()
    except (AssertionError, OSError, http.client.HTTPException) as error:
        return repr(error)
    return None


def measure(name, limit, stalled, photo):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (limited := folder / "limited").write_text(f'#!/bin/sh\n{limit}\nexec {shlex.quote(str(TABLEBOTS))} "$@"\n')
        limited.chmod(0o700)
        site = stack.enter_context(running_site(folder, command=limited, env=CHEAP_PASSWORDS))
        for _ in range(stalled):
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=60)).sendall(STALLED_UPLOAD)
        times, together = [], threading.Barrier(PUPILS * CONNECTIONS_EACH)
        browsers = [Browser(site, times) for _ in range(together.parties)]
        began = time.perf_counter()
        with ThreadPoolExecutor(together.parties) as pool:
            ends = [pool.submit(take_part, one, number, photo, together) for number, one in enumerate(browsers)]
        errors = [error for end in ends if (error := end.result())]
        slowest = max((seconds for kind, seconds in times if kind == "page"), default=float("nan"))
        print(f"{name}: {len(errors)} errors; the slowest page took {slowest:.1f} s,", end=" ")
        print(f"and all photos were read in {time.perf_counter() - began:.0f} s", *errors[:1], flush=True)
        return not errors and "Traceback" not in site.log()


def main():
    system.allow_open_files(4096)
    photo = twelve_megapixels(SAMPLE.path)
    met = [measure(name, *case, photo) for name, case in CASES.items()]
    print("target: no errors")
    return not all(met)


if __name__ == "__main__":
    needs.run_script(main)
