"""Peak memory of a whole site on PostgreSQL and Redis, while every part of it has its costliest work at once.

Players ask for the heaviest duels and missions that we can construct, enter such bots in a league where all meet,
and upload the pictures that take most memory to read. Memory is the sum of PSS, which counts a shared page once.
The baseline is the same site at rest. Name a folder as the argument to keep the pictures between runs.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from robots.engine import BOSSES, Card, Program
from tests import needs
from tests.benchmarks.bench_files import LARGEST, make
from tests.benchmarks.bench_missions import WANDERER
from tests.benchmarks.bench_worst_pair import PAIRS
from tests.fixtures.live import CHEAP_PASSWORDS, running_site
from tests.fixtures.servers import wait_for
from tests.robots.missions.cases import DUEL

TARGET_MB = 2500
ASKERS, ENTRANTS, PHOTOS = 16, 4, 6
PICTURES = {
    "progressive-444.jpg": LARGEST["progressive-444.jpg"],
    "just-not-large.png": ((5880, 4410), *LARGEST["transparent.png"][1:]),  # It is read beside the other.
}
HEAVY = [PAIRS["all memories, just inside"], PAIRS["many coins, just inside"]]
RIVALS = [{"program": name, "squares": [[x, 0]], "headings": "SE"} for x, name in enumerate(["veteran", "duelist"])]
MISSION = DUEL | {"turns": 20, "rivals": RIVALS}
SOLUTIONS = [BOSSES["champion"], WANDERER]  # One just inside the budget, and one past it.
SAMPLE_SECONDS = 0.1


def megabytes(site):
    """By part of the site."""
    photos, matches = set(site.children("photos")), set(site.children("matches"))
    servers = [psutil.Process(server.process.pid) for server in (site.postgres, site.redis)]
    parts = {
        "web": {psutil.Process(site.process.pid), *site.children()} - photos - matches,
        "photo workers": photos,
        "match workers": matches,
        "PostgreSQL and Redis": [*servers, *servers[0].children()],
    }
    return {name: sum(map(pss, processes)) / 1e6 for name, processes in parts.items()}


def pss(process):
    with suppress(psutil.NoSuchProcess):
        return process.memory_full_info().pss
    return 0


def variant(program, number):
    """About as costly, but new to every cache: one turn goes the other way."""
    lefts = [place for place, node in enumerate(program.walk()) if node.card is Card.TURN_LEFT]
    return program.replace(lefts[number % len(lefts)], Program(Card.TURN_RIGHT)).to_json()


def ask(site, number):
    """How long the answer took. Like a page, it asks again while the simulator is busy."""
    player = site.register()
    if number % 2:
        league = player.call("POST", "leagues/", {"name": player.name, "visibility": "private"})["slug"]
        path = f"leagues/{league}/own-missions/"
        question = {"mission": MISSION, "solution": SOLUTIONS[number // 2 % 2].to_json()}
    else:
        first, second = HEAVY[number // 2 % 2]
        path, question = "odds/", {"bots": [{"program": variant(first, number // 4)}, {"program": second.to_json()}]}
    began = time.perf_counter()
    while (answer := player.post(path, json=question)).status_code == 429:
        time.sleep(1)
    assert answer.is_success, answer.text
    return time.perf_counter() - began


def upload(site, picture):
    player = site.register()
    version = player.add_bot(player.name, photo=picture)
    path = f"versions/{version['id']}/"
    wait_for(lambda: player.call("GET", path)["status"] != "reading", seconds=300, what="the photo")
    assert player.call("GET", path)["status"] == "ok"


def compete(site):
    player = site.register()
    league = player.call("POST", "leagues/", {"name": "Costly", "visibility": "public", "scoring": "everyone"})["slug"]
    for number in range(ENTRANTS):
        rival = site.register()
        rival.enter(rival.add_bot(rival.name, program=variant(HEAVY[0][number % 2], number // 2)), league)
    player.settled_standings(league)


def report(what, parts):
    print(f"{what}: {sum(parts.values()):.0f} MB ({', '.join(f'{name} {size:.0f}' for name, size in parts.items())})")


def measure(site, pictures):
    site.register().settled_standings()
    wait_for(lambda: site.get("/readyz").is_success, what="the workers")
    report("baseline, at rest", megabytes(site))
    samples, began = [], time.perf_counter()
    with ThreadPoolExecutor(ASKERS + PHOTOS + 1) as pool:
        asked = [pool.submit(ask, site, number) for number in range(ASKERS)]
        uploads = [pool.submit(upload, site, pictures[number % 2]) for number in range(PHOTOS)]
        work = [*asked, *uploads, pool.submit(compete, site)]
        while not all(one.done() for one in work):
            samples.append(megabytes(site))
            time.sleep(SAMPLE_SECONDS)
    for one in work:
        one.result()
    assert "Traceback" not in site.log(), site.log()
    peak = max(samples, key=lambda parts: sum(parts.values()))
    report("peak", peak)
    report("each part's own peak", {name: max(parts[name] for parts in samples) for name in peak})
    report("afterwards", megabytes(site))
    slowest = max(one.result() for one in asked)
    print(f"all was done in {time.perf_counter() - began:.0f} s, and the simulator's part in {slowest:.0f} s")
    print(f"target: a peak under {TARGET_MB} MB")
    return sum(peak.values()) < TARGET_MB


def main():
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(sys.argv[1] if len(sys.argv) > 1 else folder, name) for name in PICTURES]
        for path in paths:
            if not path.exists():
                make(path, *PICTURES[path.name])
        with running_site(folder, "production", env=CHEAP_PASSWORDS) as site:
            return not measure(site, [path.read_bytes() for path in paths])


if __name__ == "__main__":
    needs.run_script(main)
