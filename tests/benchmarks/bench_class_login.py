"""Forty people behind one address register, log in and upload a photo, while a classmate locks themselves out."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from tests import needs
from tests.benchmarks.crowd import Person, twelve_megapixels
from tests.fixtures.cast import PASSWORD
from tests.fixtures.live import running_site
from tests.fixtures.photos import SAMPLE

PEOPLE = 40
TYPOS = 12
TARGET_SECONDS = 60
FORM = "application/x-www-form-urlencoded"


def log_in(person, name, password):
    form = urlencode({"username": name, "password": password})
    return person.send("login", "POST", "/account/login/", form, FORM)


def take_part(site, name, photo):
    """When the photo was accepted, and when it had been read."""
    person = Person(site, [])
    person.register(name)
    person.send("logout", "POST", "/account/logout/", "", FORM)
    assert log_in(person, name, PASSWORD).status == 302
    version = person.upload(photo)
    assert version["program"] == SAMPLE.program.to_json()
    read = time.perf_counter()
    spent = dict(person.times)
    return read - spent["reading"] + spent["upload"], read


def mistype(site):
    person = Person(site, [])
    answers = [log_in(person, "butterfingers", f"typo-{number}").body for number in range(TYPOS)]
    assert b"Too many wrong passwords" in answers[-1]


def main():
    photo = twelve_megapixels(SAMPLE.path)
    with tempfile.TemporaryDirectory() as folder, running_site(folder) as site:
        site.register("butterfingers").settled_standings()
        take_part(site, "early-bird", photo)  # The worker loads its libraries.
        started = time.perf_counter()
        alone = take_part(site, "alone", photo)[0] - started
        with ThreadPoolExecutor(PEOPLE + 1) as pool:
            started = time.perf_counter()
            typos = pool.submit(mistype, site)
            ends = list(pool.map(lambda number: take_part(site, f"child-{number}", photo), range(PEOPLE)))
            typos.result()
        assert "Traceback" not in site.log(), site.log()
    accepted, read = (max(times) - started for times in zip(*ends, strict=True))
    print(f"{PEOPLE} people register, log in and upload {len(photo) / 2**20:.1f} MB each: {accepted:.1f} s, no errors")
    print(f"all their photos are read after {read:.1f} s")
    print(f"baseline, one person alone: {alone:.2f} s, so {alone * PEOPLE:.0f} s for one after another")
    print(f"target: all uploaded in under {TARGET_SECONDS} s")
    return accepted >= TARGET_SECONDS


if __name__ == "__main__":
    needs.run_script(main)
