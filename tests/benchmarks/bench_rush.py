"""A year group enters one league at once, on an embedded site: its processor time, beside `tablebots rank`'s."""

import argparse
import json
import os
import random
import sqlite3
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil

from robots.engine import Scoring, built_in_twin
from tests import needs
from tests.fixtures.live import TABLEBOTS, running_site
from tests.fixtures.servers import wait_for
from tests.robots.engine.programs import random_program

TARGET_RATIO, TARGET_SECONDS, IDLE_AFTER_SECONDS = 2, 15, 5
IDLE_SHARE = 0.1  # Of one core. Beat rings, and workers look for messages, even on an empty site.
SWEEPS = 2  # Messages that beat may have just written.
SET_UP = """
import json, sys
sys.path.insert(0, {root!r})
from tablebots.accounts.models import User
from tablebots.accounts.tokens import issue_token
from tests.leagues.cast import make_league, make_version, services
league, pupils = make_league(User.objects.create_user("teacher"), scoring={scoring!r}, house_bots=False), []
for number, text in enumerate({texts!r}):
    pupil = User.objects.create_user(f"pupil-{{number}}", nickname=f"Pupil {{number}}", is_pupil=True)
    services.join(league=league, player=pupil)
    pupils.append([issue_token(user=pupil), str(make_version(pupil, text).pk)])
print(json.dumps([league.slug, pupils]))
"""


def bots(count, cards):
    """All have different cards, but as in any class, some fight alike."""
    rng, found = random.Random(count), {}
    while len(found) < count:
        if not built_in_twin(program := random_program(rng, cards)):
            found[program.digest] = program.to_text()
    return list(found.values())


def processor_seconds(site):
    return sum(sum(process.cpu_times()[:4]) for process in [psutil.Process(site.process.pid), *site.children()])


def is_at_work(site):
    """It asks the database, since asking the site would add to its time."""
    soon = "SELECT count(*) FROM jobs_job WHERE state != 'failed' AND due_at < datetime('now', '+20 seconds')"
    with closing(sqlite3.connect(site.data_dir / "tablebots.sqlite3", timeout=30)) as database:
        return database.execute(f"{soon} AND kind != 'empty-log'").fetchone()[0]


def rank(folder, texts, scoring):
    files = [Path(folder, f"{number}.txt") for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text)
    before = sum(os.times()[2:4])
    command = [TABLEBOTS, "rank", *files, "--scoring", scoring, "--jobs", "1", "--json"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - before


def measure(folder, texts, scoring):
    with running_site(folder) as site:
        root = str(Path(__file__).parents[2])
        slug, pupils = json.loads(site.shell(SET_UP.format(root=root, scoring=scoring, texts=texts)).splitlines()[-1])

        def client(token):
            player = site.visitor()
            player.headers["Authorization"] = f"Token {token}"
            return player

        def wait_for_rest():
            wait_for(lambda: time.sleep(0.5) or not is_at_work(site), seconds=3600, what="the work")

        wait_for_rest()
        before = processor_seconds(site)
        with ThreadPoolExecutor(30) as pool:
            list(pool.map(lambda pupil: client(pupil[0]).enter({"id": pupil[1]}, slug), pupils))
        wait_for_rest()
        time.sleep(IDLE_AFTER_SECONDS)
        used, messages = processor_seconds(site) - before, len(list((site.data_dir / "broker").glob("*.msg")))
        time.sleep(IDLE_AFTER_SECONDS)
        share = (processor_seconds(site) - before - used) / IDLE_AFTER_SECONDS
        assert len(client(pupils[0][0]).settled_standings(slug)) == len(texts)
        assert "Traceback" not in site.log(), site.log()
    baseline = rank(folder, texts, scoring)
    target = max(TARGET_RATIO * baseline, TARGET_SECONDS)
    print(f"{len(texts)} pupils, {scoring}: {used:.1f} s of processor time")
    print(f"  baseline, `tablebots rank`: {baseline:.1f} s; ratio {used / baseline:.2f}; target {target:.1f} s")
    print(f"  {IDLE_AFTER_SECONDS} s later: {messages} messages, and {share:.0%} of a core", flush=True)
    return used <= target and messages <= SWEEPS and share < IDLE_SHARE


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, nargs="+", default=[100, 200])
    parser.add_argument("--scoring", nargs="+", choices=list(map(str, Scoring)), default=list(map(str, Scoring)))
    parser.add_argument("--cards", type=int, default=15, help="The most that a bot has.")
    options = parser.parse_args()
    met = True
    for count in options.pupils:
        for scoring in options.scoring:
            with tempfile.TemporaryDirectory() as folder:
                met &= measure(folder, bots(count, options.cards), scoring)
    return not met


if __name__ == "__main__":
    needs.run_script(main)
