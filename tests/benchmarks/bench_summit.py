"""A big summit on PostgreSQL and Redis: newcomers, pages, storage, and a change of leader.

The results of the entries already there are synthetic. Newcomers' duels, and all with the new leader, are real.
"""

import argparse
import json
import statistics
import tempfile
import time

import psutil

from robots.engine import GUARDS, Program, built_in_twin, odds_many, trial
from tests import needs
from tests.benchmarks.bench_ladder import ROWS_ON_A_PAGE, beside, milliseconds
from tests.fixtures.live import CHEAP_PASSWORDS, running_site
from tests.leagues.summit.field import MIDDLE_LEADER
from tests.robots.engine.programs import random_programs

RANKED_SECONDS, RANKED_MEANWHILE_SECONDS, PAGE_MILLISECONDS, TIMES_ITS_DUELS = 1, 3, 100, 1.5
SECONDS_BETWEEN_NEWCOMERS = 10


def newcomer(site, program):
    """Its entry, and the seconds until that has a rank."""
    player = site.register()
    version = player.add_bot(player.name, program=program.to_json())
    started = time.perf_counter()
    entry = player.enter(version, "summit")
    while player.call("GET", f"entries/{entry['id']}/")["rank"] is None:
        time.sleep(0.05)
    return entry, time.perf_counter() - started


def seconds_alone(pairs):
    started = time.process_time()
    odds_many(pairs)
    return time.process_time() - started


def processor_seconds(processes):
    """Theirs, and that of their children that have ended."""
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def slowest_page(site, size, entry):
    visitor, last = site.visitor(), size // ROWS_ON_A_PAGE
    paths = {
        "the first page": ["/leagues/summit/"],
        "pages in the middle": [f"/leagues/summit/?page={last // 2 + step}" for step in range(20)],
        "the last pages": [f"/leagues/summit/?page={max(1, last - step)}" for step in range(20)],
        "the middle table's last page": [f"/leagues/summit/?weight=middle&page={last}"],
        "the API's last page": [f"/api/v1/leagues/summit/standings/?page={size // 100}"],
        "an entry's own rank": [f"/api/v1/entries/{entry['id']}/"],
    }
    times = {name: milliseconds(visitor, *(site.url + path for path in some)) for name, some in paths.items()}
    for name, taken in times.items():
        print(f"  {name}: {taken:.0f} ms")
    whole = milliseconds(visitor, f"{site.url}/leagues/entries/{entry['id']}/")
    print(f"  (the entry's whole page, which has no target: {whole:.0f} ms)")
    search = milliseconds(visitor, f"{site.url}/leagues/summit/?q=nobody")
    print(f"  (a search by name, which has no target: {search:.0f} ms)")
    return max(times.values())


def change_of_leader(site, size, sample, weak):
    baseline = seconds_alone((program, MIDDLE_LEADER) for program in sample) * size / len(sample)
    workers, database = site.children("worker", "matches"), psutil.Process(site.postgres.process.pid)

    def spent():
        return processor_seconds([*workers, database, *database.children()])

    def megabytes():
        return max(worker.memory_info().rss for worker in workers) / 1e6

    visitor, before, began, memory, waits = site.visitor(), spent(), time.perf_counter(), [megabytes()], []
    newcomer(site, MIDDLE_LEADER)
    while visitor.call("GET", "leagues/summit/standings/")["pending"]:
        if time.perf_counter() - began >= SECONDS_BETWEEN_NEWCOMERS * len(waits):
            waits.append(newcomer(site, next(weak))[1])
        memory.append(megabytes())
        time.sleep(1)
    cost, took = spent() - before, time.perf_counter() - began
    print(
        f"a change of leader: {took:.1f} s by the clock, {cost:.1f} s of the workers' and the database's processor time"
    )
    print(f"  baseline, its duels alone (from {len(sample)} of them): {baseline:.1f} s; {cost / baseline:.2f} times")
    print(f"  a worker's memory: {memory[0]:.0f} MB before, {max(memory):.0f} MB at most")
    print(f"  {len(waits)} newcomers meanwhile: {max(waits, default=0):.2f} s at worst")
    return cost <= TIMES_ITS_DUELS * baseline and max(waits, default=0) <= RANKED_MEANWHILE_SECONDS


def measure(site, size):
    print(f"-- {size:,} entries", flush=True)
    sample = [Program.from_json(cards) for cards in json.loads(beside(site, f"fill({size})", "big_summit"))]
    print(f"storage: {int(beside(site, 'settle()', 'big_summit')) / size:,.0f} bytes an entry")
    weak = (bot for bot in random_programs(500, seed=11) if not built_in_twin(bot) and trial(bot) < 0.5)
    programs = [next(weak) for _ in range(7)]
    entries, waits = zip(*(newcomer(site, program) for program in programs), strict=True)
    baseline = seconds_alone((one, other) for one in programs for other in (*GUARDS.values(), *sample[:12])) / len(
        programs
    )
    print(
        f"a new entry is ranked: {statistics.median(waits):.2f} s (median of {len(waits)}), {max(waits):.2f} s (worst)"
    )
    print(f"  baseline, 24 such duels alone: {baseline:.2f} s")
    print("pages, as medians of 20:")
    slowest = slowest_page(site, size, entries[0])
    changed_in_time = change_of_leader(site, size, sample, weak)
    print("pages, right after the change:")
    slowest = max(slowest, slowest_page(site, size, entries[0]))
    return max(waits) <= RANKED_SECONDS and slowest <= PAGE_MILLISECONDS and changed_in_time


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, nargs="+", default=[1000, 10_000, 100_000])
    print(
        f"Targets at 100,000: ranked in {RANKED_SECONDS} s, pages in {PAGE_MILLISECONDS} ms, a change of leader in "
        f"{TIMES_ITS_DUELS} times its duels, and newcomers meanwhile in {RANKED_MEANWHILE_SECONDS} s."
    )
    met = True
    for size in parser.parse_args().entries:
        with tempfile.TemporaryDirectory() as folder, running_site(folder, "production", env=CHEAP_PASSWORDS) as site:
            met &= measure(site, size) or size < 100_000
    return not met


if __name__ == "__main__":
    needs.run_script(main)
