"""A big ladder on PostgreSQL and Redis: how soon a new entry is ranked, and how fast its pages answer.

The pairings among the entries that are already there are synthetic. Those of each new entry are real.
"""

import argparse
import json
import statistics
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from robots.engine import HOUSE_BOTS, Program, odds_many
from tests import needs
from tests.fixtures.live import BACK_ENDS, running_site
from tests.robots.engine.programs import field

TARGET_SECONDS, TARGET_MILLISECONDS, TARGET_ENTRIES = 10, 100, 1000
SMALL = 10
REQUESTS, ROWS_ON_A_PAGE = 20, 50


def beside(site, call, module="big_ladder"):
    root = str(Path(__file__).parents[2])
    return site.shell(f"import sys; sys.path.insert(0, {root!r}); from tests.benchmarks.{module} import *; {call}")


def milliseconds(client, *urls):
    times = []
    for url in islice(cycle(urls), REQUESTS):
        started = time.perf_counter()
        client.get(url).raise_for_status()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def seconds_until_ranked(site, program):
    player = site.register()
    version = player.add_bot(player.name, program=program.to_json())
    started = time.perf_counter()
    entry = player.enter(version)
    while player.call("GET", f"entries/{entry['id']}/")["rank"] is None:
        time.sleep(0.1)
    return time.perf_counter() - started


def measure(site, size):
    visitor = site.visitor()
    visitor.settled_standings()
    small = site.register().call("POST", "leagues/", {"name": "Small", "visibility": "public"})["slug"]
    filled = beside(site, f"fill({small!r}, {SMALL}); fill('open', {size})").splitlines()[-1]
    rivals = [Program.from_json(program) for program in json.loads(filled)]
    top = visitor.settled_standings()[0]

    newcomers = [program for program in field() if program not in [*HOUSE_BOTS.values(), *rivals]][:5]
    ranked = [seconds_until_ranked(site, program) for program in newcomers]
    started = time.perf_counter()
    odds_many((program, rival) for program in newcomers for rival in rivals)
    baseline = (time.perf_counter() - started) / len(newcomers)
    print(
        f"a new entry among {size}: ranked in {statistics.median(ranked):.1f} s (median), {max(ranked):.1f} s (worst)"
    )
    print(f"  baseline, its duels alone in one process: {baseline:.1f} s (mean)")
    print(f"  target: {TARGET_SECONDS} s among {TARGET_ENTRIES}")
    print(f"  entries afterwards: {len(visitor.settled_standings())}")

    few, many = map(int, beside(site, f"count_queries('/leagues/{small}/', '/leagues/open/')").split())
    quick, page = (milliseconds(visitor, f"{site.url}/leagues/{slug}/") for slug in (small, "open"))
    print(f"the standings page at {size}: {page:.0f} ms (median of {REQUESTS}), {many} queries")
    print(f"  baseline, at {SMALL}: {quick:.0f} ms, {few} queries")
    print(f"  target: under {TARGET_MILLISECONDS} ms, and the same number of queries")
    others = {
        "its last page": "/leagues/open/?page=9999",
        "the API's page": "/api/v1/leagues/open/standings/",
        "the grid": "/leagues/open/grid/?rows=40&columns=3",
        "an entry": f"/leagues/entries/{top['entry']}/",
        "a profile": f"/leagues/players/{top['player']}/",
        "the projector": "/leagues/open/projector/",
    }
    for name, path in others.items():
        print(f"{name}: {milliseconds(visitor, site.url + path):.0f} ms")
    in_time = max(ranked) < TARGET_SECONDS and page < TARGET_MILLISECONDS
    return (size > TARGET_ENTRIES or in_time) and few == many


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=TARGET_ENTRIES)
    parser.add_argument("--back-end", choices=BACK_ENDS, default="production")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, running_site(folder, options.back_end) as site:
        return not measure(site, options.entries)


if __name__ == "__main__":
    needs.run_script(main)
