"""While bots of nearly 255 cards are ranked in one league: how long a child, the coach and a knockout take elsewhere.

The baseline is the same on the idle site, just before.
"""

import argparse
import tempfile
import time
from itertools import islice

from robots.engine import Scoring, built_in_twin
from tests import needs
from tests.fixtures.live import BACK_ENDS, CHEAP_PASSWORDS, running_site
from tests.leagues.tournaments.live import hold, league_of
from tests.robots.engine.programs import field, heavy_program, random_programs

TARGET_SECONDS = 3
ENTRIES, PAUSE_SECONDS, KNOCKOUT_BOTS = 5, 1, 8
COSTLY = {"numbers": 5, "coins": 1, "chance_of_coin": 0.15}  # Many such pairs are just inside the budget.


def seconds_until(start, is_done):
    began = time.perf_counter()
    started = start()
    while not is_done(started):
        time.sleep(0.1)
    return time.perf_counter() - began


def newcomer(site, league, program):
    """Something to call that enters the bot."""
    player = site.register()
    version = player.add_bot(player.name, program=program.to_json())
    return lambda: player.enter(version, league)


def waits(site, organiser, league, cup_league, programs):
    """The seconds for each entry, for the coach and for a knockout."""

    def get(path):
        return organiser.call("GET", path)

    entries = []
    for program in programs:
        enter = newcomer(site, league, program)
        entries.append(seconds_until(enter, lambda entry: get(f"entries/{entry['id']}/")["rank"]))
        time.sleep(PAUSE_SECONDS)  # So that the workers have gone back to the costly bots.
    pupil = site.register()  # A new player, since the coach remembers what it told each.
    version = pupil.add_bot("Coached", program=field()[0].to_json())
    coach = seconds_until(
        lambda: pupil.call("POST", f"versions/{version['id']}/coach/", {}),
        lambda asked: pupil.call("GET", f"consultations/{asked['id']}/")["status"] == "done",
    )
    time.sleep(PAUSE_SECONDS)
    return (
        entries,
        coach,
        seconds_until(lambda: hold(organiser, cup_league, "knockout"), lambda cup: get(cup)["ended_at"]),
    )


def measure(site, count, scoring):
    organiser = site.register()
    costly, elsewhere = (
        organiser.call("POST", "leagues/", {"name": name, "visibility": "public", "scoring": scoring})["slug"]
        for name in ("Costly", "Elsewhere")
    )
    cup_league = league_of(organiser, {f"Bot {n}": bot for n, bot in enumerate(field()[:KNOCKOUT_BOTS])})
    ordinary = (bot for bot in random_programs(100, seed=8) if not built_in_twin(bot))
    organiser.settled_standings(elsewhere)
    idle = waits(site, organiser, elsewhere, cup_league, islice(ordinary, ENTRIES))
    for enter in [newcomer(site, costly, heavy_program(seed, **COSTLY)) for seed in range(count)]:
        enter()
    busy = waits(site, organiser, elsewhere, cup_league, islice(ordinary, ENTRIES))
    left = organiser.call("GET", f"leagues/{costly}/standings/")["pending"]
    print(f"{count} costly bots, {scoring}; {left} were still waiting at the end")
    print(f"  an entry elsewhere, worst of {ENTRIES}: {max(busy[0]):.1f} s; idle {max(idle[0]):.1f} s")
    print(f"  the coach: {busy[1]:.1f} s; idle {idle[1]:.1f} s")
    print(f"  a knockout of {KNOCKOUT_BOTS}: {busy[2]:.1f} s; idle {idle[2]:.1f} s", flush=True)
    print(f"  target: {TARGET_SECONDS} s for an entry")
    return max(busy[0]) <= TARGET_SECONDS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=30)
    parser.add_argument("--scoring", nargs="+", choices=list(map(str, Scoring)), default=list(map(str, Scoring)))
    parser.add_argument("--back-end", choices=BACK_ENDS, default="embedded")
    options, met = parser.parse_args(), True
    for scoring in options.scoring:
        with (
            tempfile.TemporaryDirectory() as folder,
            running_site(folder, options.back_end, env=CHEAP_PASSWORDS) as site,
        ):
            met &= measure(site, options.bots, scoring)
    return not met


if __name__ == "__main__":
    needs.run_script(main)
