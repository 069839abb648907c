"""`tablebots coach` from cold, against working out every one-card change exactly; and how strong the bosses are."""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean

from robots.engine import BOSSES, HOUSE_BOTS, odds_many
from robots.engine.changes import one_card_changes
from tests import needs
from tests.robots.engine.programs import field

SECONDS_TARGET = 5


def score(program, opponents):
    return fmean(result.score() for result in odds_many((program, opponent) for opponent in opponents))


def main():
    met = True
    for name in ("veteran", "dodger"):
        began = time.perf_counter()
        command = [Path(sys.executable).with_name("tablebots"), "coach", name, "--json"]
        advice = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        seconds, began, best = time.perf_counter() - began, time.perf_counter(), {}
        for change in one_card_changes(HOUSE_BOTS[name]):
            best[change.place] = max(best.get(change.place, 0), score(change.program, HOUSE_BOTS.values()))
        baseline = time.perf_counter() - began
        expected = sorted(best.values(), reverse=True)[:5]
        same = [round(hint["score"], 9) for hint in advice["hints"]] == [round(value, 9) for value in expected]
        print(f"{name}: {seconds:.2f} s for {advice['tried']} changes (target {SECONDS_TARGET} s)")
        print(f"  every change exactly: {baseline:.2f} s; the same five hints: {same}")
        met &= seconds <= SECONDS_TARGET and same

    print(f"{'Score against':14}{'house bots':>11}{'field':>7}")
    for name, program in (HOUSE_BOTS | BOSSES).items():
        print(f"{name:14}{score(program, HOUSE_BOTS.values()):11.3f}{score(program, field()):7.3f}")
    return not met


if __name__ == "__main__":
    needs.run_script(main)
