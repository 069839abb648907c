import json
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.trouble import Saboteur
from tests.fixtures.live import BACK_ENDS, TABLEBOTS, running_site
from tests.leagues.summit.field import FIELD, HEAVY_LEADER
from tests.robots.engine.guard_recipes import CLIMBER

pytestmark = pytest.mark.slow

COLUMNS = "rank", "score", "trial", "weight", "leader"


def by_the_command(programs, folder):
    for name, program in programs.items():
        (folder / f"{name}.txt").write_text(program.to_text())
    command = [TABLEBOTS, "rank", "--json", "--scoring", "summit", *(folder / f"{name}.txt" for name in programs)]
    rows = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {row["name"]: [row[column] for column in COLUMNS] for row in rows}


def on_the_site(rows):
    return {row["bot_name"]: [row[column] for column in COLUMNS] for row in rows}


@pytest.mark.parametrize("back_end", BACK_ENDS)
def test_a_crowd_and_a_worker_killed_while_leaders_change_give_the_table_of_rank(back_end, tmp_path):
    saboteur = Saboteur(tmp_path)
    programs = {f"bot-{n}": program for n, program in enumerate(FIELD) if program != HEAVY_LEADER}
    with running_site(tmp_path, back_end, env=saboteur.env) as site:
        players = {name: site.register() for name in programs}
        versions = {name: players[name].add_bot(name, program=programs[name].to_json()) for name in programs}
        with ThreadPoolExecutor(len(programs)) as pool:
            list(pool.map(lambda name: players[name].enter(versions[name], "summit"), programs))
        visitor = site.visitor()
        before = on_the_site(visitor.settled_standings("summit"))
        assert before == by_the_command(programs, tmp_path)

        saboteur.close_gate()
        name = next(name for name, program in programs.items() if program == CLIMBER)
        newer = players[name].call(
            "POST", f"bots/{versions[name]['bot']}/versions/", {"program": HEAVY_LEADER.to_json()}
        )
        players[name].enter(newer, "summit")
        worker = saboteur.held_worker()
        during = visitor.call("GET", "leagues/summit/standings/")
        os.kill(worker, signal.SIGKILL)
        saboteur.open_gate()
        others = {bot: row[1:] for bot, row in on_the_site(during["results"]).items() if bot != name}
        assert during["pending"] > 0
        assert others == {bot: row[1:] for bot, row in before.items() if bot != name}

        after = on_the_site(visitor.settled_standings("summit"))
        assert after == by_the_command(programs | {name: HEAVY_LEADER}, tmp_path)
        assert all(after[bot][1] != before[bot][1] for bot in programs)
