"""Many players at once, on a real site with real workers."""

import json
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from robots.engine import HOUSE_BOTS
from tests.fixtures.live import BACK_ENDS, TABLEBOTS, running_site
from tests.robots.engine.programs import random_programs

pytestmark = pytest.mark.slow

PLAYERS = 20


def at_once(action, items):
    start = Barrier(len(items))

    def act(item):
        start.wait()
        return action(item)

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(act, items))


def ranked_by_the_command(programs, folder):
    for name, program in programs.items():
        (folder / f"{name}.txt").write_text(program.to_text())
    command = [TABLEBOTS, "rank", "--json", *HOUSE_BOTS, *(folder / f"{name}.txt" for name in programs)]
    rows = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return sorted((row["rank"], row["name"], row["score"]) for row in rows)


def ranked_by_the_site(site):
    return sorted((row["rank"], row["bot_name"], row["score"]) for row in site.visitor().settled_standings())


@pytest.mark.parametrize("back_end", BACK_ENDS)
def test_twenty_players_at_once_with_every_task_twice_give_the_standings_of_rank(back_end, tmp_path):
    distinct = random_programs(PLAYERS - 2, seed=5)
    programs = {f"bot-{n}": program for n, program in enumerate([*distinct, distinct[0], HOUSE_BOTS["dodger"]])}
    names = list(programs)
    random.Random(back_end).shuffle(names)
    echo = {"PYTHONPATH": str(Path(__file__).with_name("echo")), "ECHO_FILE": str(tmp_path / "echoed")}
    with running_site(tmp_path, back_end, env=echo) as site:
        players = {name: site.register() for name in names}
        versions = {name: players[name].add_bot(name, program=programs[name].to_json()) for name in names}
        entries = dict(zip(names, at_once(lambda name: players[name].enter(versions[name]), names), strict=True))
        assert ranked_by_the_site(site) == ranked_by_the_command(programs, tmp_path)

        newer = dict(zip(names[:12], random_programs(12, seed=6), strict=True))
        deleted, withdrawn = names[8:16], names[16:]

        def change(name):
            player, bot = players[name], versions[name]["bot"]
            if name in newer:
                player.enter(player.call("POST", f"bots/{bot}/versions/", {"program": newer[name].to_json()}))
            if name in deleted:
                player.call("DELETE", f"bots/{bot}/")
            if name in withdrawn:
                player.call("DELETE", f"entries/{entries[name]['id']}/")

        at_once(change, names)
        assert ranked_by_the_site(site) == ranked_by_the_command({name: newer[name] for name in names[:8]}, tmp_path)

        greedy = players[withdrawn[0]]
        spare = [greedy.add_bot(f"spare-{n}", program="rest") for n in range(6)]
        answers = at_once(lambda version: greedy.post("leagues/open/entries/", json={"version": version["id"]}), spare)
        assert sorted(answer.status_code for answer in answers) == [201] * 3 + [409] * 3
        assert (tmp_path / "echoed").read_text().count("tablebots.work") >= PLAYERS
        assert "Traceback" not in site.log(), site.log()
