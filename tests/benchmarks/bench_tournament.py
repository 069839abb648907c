"""A 64-bot Swiss on PostgreSQL and Redis with two workers, while photos are uploaded.

The baselines are the same games in one plain process, and the same photos on the idle site.
"""

import random
import tempfile
import time
from itertools import cycle

from leagues.tournaments.rules.formats import Format
from leagues.tournaments.rules.matches import play_match
from robots.engine import Card, Program
from tests import needs
from tests.fixtures.live import running_site
from tests.fixtures.photos import real_photos
from tests.fixtures.servers import wait_for
from tests.leagues.tournaments.live import every, hold, league_of
from tests.robots.engine.programs import field

BOTS = 64
SWISS_TARGET_SECONDS = 30
PHOTO_TARGET_SECONDS = 5
START_TARGET_SECONDS = 10


def entrants():
    """The engine's benchmark field, filled up with bots that toss a coin between two of its programs."""
    trees = [program.to_json() for program in field()]
    luck = random.Random(1)
    pairs = [luck.sample(trees, 2) for _ in range(BOTS - len(trees))]
    trees += [{"card": Card.COIN.value, "yes": yes, "no": no} for yes, no in pairs]
    return {f"Bot {number}": Program.from_json(tree) for number, tree in enumerate(trees)}


def seconds_to_read(player, photo):
    path, program = photo
    started = time.perf_counter()
    version = player.wait_until_read(player.add_bot(path.stem, photo=path.read_bytes()))
    assert version["program"] == program
    return time.perf_counter() - started


def main():
    programs, photos = entrants(), real_photos()
    with tempfile.TemporaryDirectory() as folder, running_site(folder, "production") as site:
        organiser, player = site.register(), site.register()
        slug = league_of(organiser, programs)
        idle = [seconds_to_read(player, photo) for photo in photos]

        began, busy = time.perf_counter(), []
        path = hold(organiser, slug, "swiss")
        wait_for(lambda: organiser.call("GET", path)["status"] != "scheduled", what="the start")
        to_start = time.perf_counter() - began
        for photo in cycle(photos):
            if (tournament := organiser.call("GET", path))["status"] != "running":
                break
            busy.append(seconds_to_read(player, photo))
        to_end = time.perf_counter() - began
        assert len(tournament["placings"]) == BOTS
        seeded = {entrant["seeding"]: programs[entrant["bot_name"]] for entrant in tournament["placings"]}
        played = every(organiser, f"{path}matches/")

    began = time.perf_counter()
    for match in played:
        outcome = play_match(Format.SWISS, match["lineup"], [seeded[each] for each in match["lineup"]], match["seeds"])
        assert list(outcome.winners) == match["winners"]
    alone = time.perf_counter() - began

    games = sum(len(match["winners"]) for match in played)
    print(f"Swiss of {BOTS} bots, {tournament['rounds']} rounds, {games} games: {to_end:.1f} s")
    print(f"  baseline, the same games in one process: {alone:.1f} s; target: under {SWISS_TARGET_SECONDS} s")
    print(f"it started after {to_start:.1f} s; target: under {START_TARGET_SECONDS} s")
    print(f"a photo uploaded meanwhile: worst {max(busy):.1f} s of {len(busy)}")
    print(f"  baseline, on the idle site: worst {max(idle):.1f} s; target: under {PHOTO_TARGET_SECONDS} s")
    return to_end >= SWISS_TARGET_SECONDS or to_start >= START_TARGET_SECONDS or max(busy) >= PHOTO_TARGET_SECONDS


if __name__ == "__main__":
    needs.run_script(main)
