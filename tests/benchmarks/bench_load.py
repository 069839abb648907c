"""Load on loopback, against `tablebots serve` with its default processes.

On PostgreSQL and Redis, 200 signed-in people browse a demo site while 30 more each upload a 12-megapixel photo within
ten seconds, and enter it. On the embedded site, a class of 30 goes through a lesson in step.
"""

import argparse
import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import numpy as np

from tests import needs
from tests.benchmarks.crowd import Person, twelve_megapixels
from tests.fixtures.live import running_site
from vision.samples import SAMPLES

BROWSERS, UPLOADERS, PUPILS = 200, 30, 30
PAUSE_SECONDS = (4, 12)  # Between one person's pages.
WARMING_SECONDS, QUIET_SECONDS, BUSY_SECONDS, UPLOADING_SECONDS = 8, 20, 40, 10
TARGET_MILLISECONDS = 300

# Sessions are made directly: 230 password hashes would take longer than the benchmark.
POPULATE = """
import json
from django.test import Client
from tablebots.bots.services import create_bot_from_program
from robots.engine import HOUSE_BOTS

club = League.objects.get(name="Demo Robot Club")
shared = ["/", "/bots/", "/leagues/", "/leagues/open/", "/rules/", club.get_absolute_url()]
shared += [row.get_absolute_url() for row in [*club.entries.all()[:2], *club.tournaments.all()]]
people = []
for number in range({count}):
    user, client = User.objects.create_user(f"person {{number}}"), Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    bot = create_bot_from_program(owner=user, name="Bolt", program=HOUSE_BOTS["duelist"]).bot
    people.append([client.cookies["sessionid"].value, [*shared, bot.get_absolute_url()]])
print(json.dumps(people))
"""


def at_once(tasks):
    """Run each task in a thread of its own, and return the errors."""
    with ThreadPoolExecutor(len(tasks)) as pool:
        errors = [error for future in [pool.submit(task) for task in tasks] if (error := future.exception())]
    for error in errors[:5]:
        print(f"  error: {error!r}")
    return len(errors)


def summary(label, times, kind):
    """Print a line, and return the 95th percentile in milliseconds."""
    taken = 1000 * np.array([seconds for found, seconds in times if found == kind] or [np.inf])
    median, high, worst = np.percentile(taken, [50, 95, 100], method="higher")
    print(f"  {label}: median {median:.0f} ms, 95th percentile {high:.0f} ms, worst {worst:.0f} ms, of {len(taken)}")
    return high


def upload_and_enter(person, photos, number, league, delay=0):
    time.sleep(delay)
    photo, program = photos[number % len(photos)]
    version = person.upload(photo)
    assert (version["status"], version["program"]) == ("ok", program), version
    person.call("POST", f"leagues/{league}/entries/", {"version": version["id"]})
    person.open(f"/leagues/{league}/")


def busy_site(site, photos):
    site.manage("demo")
    people = json.loads(site.shell(POPULATE.format(count=BROWSERS + UPLOADERS)))
    alone, quiet, busy = [], [], []

    def browsing(times, seconds):
        return [
            partial(Person(site, times, session).browse, paths, pause=PAUSE_SECONDS, seconds=seconds, seed=seed)
            for seed, (session, paths) in enumerate(people[:BROWSERS])
        ]

    errors = at_once(browsing([], WARMING_SECONDS))  # Each web process compiles a template when it is first asked for.
    person = Person(site, alone, people[0][0])
    for path in people[0][1] * 5:
        person.open(path)
    errors += at_once(browsing(quiet, QUIET_SECONDS))
    spacing = UPLOADING_SECONDS / UPLOADERS
    uploading = [
        partial(upload_and_enter, Person(site, busy, session), photos, number, "open", number * spacing)
        for number, (session, _) in enumerate(people[BROWSERS:])
    ]
    errors += at_once(browsing(busy, BUSY_SECONDS) + uploading) + site.log().count(" ERROR ")

    print(f"PostgreSQL and Redis: {BROWSERS} browsing for {BUSY_SECONDS} s while {UPLOADERS} upload; {errors} errors")
    high = summary("pages", busy, "page")
    summary("uploads, until accepted", busy, "upload")
    summary("uploads, until read", busy, "reading")
    summary("baseline, pages with no uploads", quiet, "page")
    summary("baseline, pages for one person alone", alone, "page")
    print(f"  target: no errors, and pages' 95th percentile under {TARGET_MILLISECONDS} ms")
    return errors == 0 and high < TARGET_MILLISECONDS


def lesson(site, photos):
    teacher, times, bell = site.register(), [], Barrier(PUPILS, timeout=120)
    league = teacher.call("POST", "leagues/", {"name": "Class", "visibility": "private"})
    slug = league["slug"]

    def pupil(number):
        person = Person(site, times)
        person.register(f"pupil {number}")
        person.call("POST", "memberships/", {"join_code": league["join_code"]})
        bell.wait()
        upload_and_enter(person, photos, number, slug)
        person.poll(lambda: person.call("GET", f"leagues/{slug}/standings/")["pending"] == 0, pause=1)

    started = time.perf_counter()
    errors = at_once([partial(pupil, number) for number in range(PUPILS)]) + site.log().count(" ERROR ")
    seconds, locked = time.perf_counter() - started, site.log().count("database is locked")
    ranked = len(teacher.settled_standings(slug))
    print(f"Embedded: a class of {PUPILS} registers, uploads and enters at once; {ranked} ranked in {seconds:.0f} s")
    print(f'  {errors} errors, and "database is locked" {locked} times')
    for label, kind in [("registrations", "registration"), ("pages", "page"), ("uploads, until read", "reading")]:
        summary(label, times, kind)
    times.clear()
    (person := Person(site, times)).register("alone")
    person.upload(photos[0][0])
    summary("baseline, one upload alone, until read", times, "reading")
    print('  target: no errors, and no "database is locked"')
    return errors == locked == 0 and ranked == PUPILS


def main():
    parts = {"production": busy_site, "embedded": lesson}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--back-end", choices=parts)
    chosen = parser.parse_args().back_end
    photos = [(twelve_megapixels(sample.path), sample.program.to_json()) for sample in SAMPLES.values()]
    print(f"Photos of 12 megapixels and {np.mean([len(photo) for photo, _ in photos]) / 1e6:.1f} MB")
    met = []
    for back_end in [chosen] if chosen else parts:
        with tempfile.TemporaryDirectory() as folder, running_site(folder, back_end) as site:
            met.append(parts[back_end](site, photos))
    return not all(met)


if __name__ == "__main__":
    needs.run_script(main)
