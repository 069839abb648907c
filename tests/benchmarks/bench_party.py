"""A full party group on SQLite: how quickly its records come, and how long its big changes hold up another's write."""

import argparse
import sqlite3
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle

from tests import needs
from tests.benchmarks.bench_ladder import beside
from tests.fixtures.cast import PASSWORD
from tests.fixtures.live import CHEAP_PASSWORDS, running_site
from tests.fixtures.servers import wait_for

RECORDS_MILLISECONDS, HOLD_UP_SECONDS = 200, 0.5
VIEWS = 15
TEAM = {"mode": "team", "players": ["Ann", "Ben"]}


def seconds(action, *given, **options):
    started = time.perf_counter()
    action(*given, **options)
    return time.perf_counter() - started


def records(site, keeper, group):
    """Every view comes right after a round is scored."""
    game = keeper.call("POST", "party/games/", {**TEAM, "group": group})["id"]
    session = site.shell(
        "from django.test import Client; from tablebots.accounts.models import User; client = Client(); "
        f"client.force_login(User.objects.get(username={keeper.name!r}), 'django.contrib.auth.backends.ModelBackend'); "
        "print('; '.join(f'{name}={cookie.value}' for name, cookie in client.cookies.items()))"
    ).strip()
    slowest, path = 0, f"party/groups/{group}/records/"
    for name, address in (("page", f"{site.url}/{path}"), ("API", path)):
        times = []
        for view in range(VIEWS):
            keeper.call("PUT", f"party/games/{game}/rounds/1/", {"off": view % 3})
            answer = keeper.get(address, headers={"Cookie": session}).raise_for_status()
            times.append(1000 * answer.elapsed.total_seconds())
        print(
            f"records, the {name}: {statistics.median(times):.0f} ms (median of {VIEWS}), {max(times):.0f} ms (worst)"
        )
        slowest = max(slowest, statistics.median(times))
    keeper.call("DELETE", f"party/games/{game}/")
    return slowest


def settled(site):
    """Whether the jobs that follow a deletion are done."""
    with closing(sqlite3.connect(site.data_dir / "tablebots.sqlite3")) as database:
        return not database.execute(
            "SELECT 1 FROM jobs_job WHERE kind IN ('clear-party-group', 'scrub-names')"
        ).fetchall()


def held_up(site, name, change):
    """The slowest write of a family that keeps scoring during the change and its jobs."""
    family = site.register()
    path = f"party/games/{family.call('POST', 'party/games/', TEAM)['id']}/rounds/1/"

    def whole_change():
        took = seconds(change)
        return took, took + seconds(wait_for, lambda: settled(site), seconds=600, what="the jobs")

    waits, offs = [], cycle(range(3))
    with ThreadPoolExecutor(1) as pool:
        changing = pool.submit(whole_change)
        while not waits or not changing.done():
            waits.append(seconds(family.call, "PUT", path, {"off": next(offs)}))
            time.sleep(0.02)
    answered, done = changing.result()
    print(f"  {name}: {max(waits):.2f} s (worst of {len(waits)}); answered in {answered:.2f} s, done in {done:.1f} s")
    return max(waits)


def measure(site, games, players):
    print(f"-- {games:,} games among {players} players", flush=True)
    keeper = site.register()
    group, copy, spare = (keeper.call("POST", "party/groups/", {"name": name})["id"] for name in "ABC")
    beside(site, f"fill({group!r}, {games - 1}, {players}); fill({spare!r}, {games}, {players})", "big_party")
    slowest = records(site, keeper, group)
    print(beside(site, f"compare({group!r})", "big_party"), end="")
    file = keeper.get(f"party/groups/{group}/export/group.json").content
    ids = {row["name"]: row["id"] for row in keeper.call("GET", f"party/groups/{group}/players/")["results"]}
    changes = {
        "nothing, for a second": lambda: time.sleep(1),
        f"importing {len(file) / 2**20:.0f} MB": lambda: keeper.call(
            "POST", f"party/groups/{copy}/import/", files={"file": file}, timeout=600
        ),
        "removing a player": lambda: keeper.call("DELETE", f"party/players/{ids['Player 2']}/"),
        "merging two": lambda: keeper.call(
            "POST", f"party/players/{ids['Player 0']}/merge/", {"into": ids["Player 1"]}
        ),
        "deleting the group": lambda: keeper.call("DELETE", f"party/groups/{group}/"),
    }
    print("another family's write, during:")
    waits = {name: held_up(site, name, change) for name, change in changes.items()}
    print(
        f"  (baseline, a group in one transaction: {beside(site, f'delete_at_once({spare!r})', 'big_party').strip()} s)"
    )
    last = held_up(site, "deleting the account", lambda: keeper.call("POST", "account/delete/", {"password": PASSWORD}))
    return slowest <= RECORDS_MILLISECONDS and max(last, *[*waits.values()][2:]) <= HOLD_UP_SECONDS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--players", type=int, nargs="+", default=[7, 30], help="A family, and a club. At least 7.")
    chosen = parser.parse_args()
    print(f"Targets: records in {RECORDS_MILLISECONDS} ms; no deletion or merge holds up a write {HOLD_UP_SECONDS} s.")
    met = True
    for players in chosen.players:
        with tempfile.TemporaryDirectory() as folder, running_site(folder, env=CHEAP_PASSWORDS) as site:
            met &= measure(site, chosen.games, players)
    return not met


if __name__ == "__main__":
    needs.run_script(main)
