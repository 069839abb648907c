"""`tablebots rank` from cold against the referee's exact odds, and two jobs against one.

The command is timed whole, with its start-up. The referee is timed after its import, on the same pairs.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path
from statistics import median

from robots.engine.behaviour import duel_behaviour
from robots.engine.changes import one_card_changes
from tests import needs
from tests.robots.engine.programs import field
from tests.robots.engine.referee_odds import referee

SPEED_TARGET, AGREEMENT_TARGET, JOBS_TARGET = 6, 1e-9, 1.7
LARGE_FIELD = 200


def rank(programs, jobs):
    """The command's wall time, and its scores in the order of the programs."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{index}.json") for index in range(len(programs))]
        for file, program in zip(files, programs, strict=True):
            file.write_text(json.dumps(program.to_json()))
        command = [Path(sys.executable).with_name("tablebots"), "rank", "--json", "--jobs", str(jobs), *files]
        began = time.perf_counter()
        output = subprocess.run(command, capture_output=True, check=True).stdout
        seconds = time.perf_counter() - began
    return seconds, [row["score"] for row in sorted(json.loads(output), key=lambda row: int(row["name"]))]


def rank_by_referee(programs):
    exact, trees, scores = referee().exact, [program.to_json() for program in programs], [0.0] * len(programs)
    began = time.perf_counter()
    for a, b in combinations(range(len(trees)), 2):
        first, second, draw = exact(trees[a], trees[b])
        scores[a] += (first + draw / 3) / (len(trees) - 1)
        scores[b] += (second + draw / 3) / (len(trees) - 1)
    return time.perf_counter() - began, scores


def large_field(programs):
    """The field's programs with one card changed at random, so many that no two behave alike."""
    rng, changes, found = random.Random(0), [list(one_card_changes(program)) for program in programs], {}
    while len(found) < LARGE_FIELD:
        program = rng.choice(rng.choice(changes)).program
        found.setdefault(duel_behaviour(program).digest, program)
    return list(found.values())


def main():
    programs = field()
    baseline, expected = rank_by_referee(programs)
    runs = [rank(programs, jobs=1) for _ in range(5)]
    seconds = median(seconds for seconds, _ in runs)
    difference = max(abs(ours - theirs) for ours, theirs in zip(runs[0][1], expected, strict=True))
    print(f"{len(programs)} programs: rank {seconds:.2f} s (median of 5), referee {baseline:.2f} s")
    print(f"  {baseline / seconds:.1f} times as fast (target {SPEED_TARGET})")
    print(f"  largest difference in score {difference:.1e} (target {AGREEMENT_TARGET:.0e})")

    programs = large_field(programs)
    (one, scores), (two, same_scores) = rank(programs, jobs=1), rank(programs, jobs=2)
    print(f"{len(programs)} programs: one job {one:.1f} s, two jobs {two:.1f} s, same scores: {scores == same_scores}")
    print(f"  {one / two:.2f} times as fast (target {JOBS_TARGET})")
    fast = baseline / seconds >= SPEED_TARGET and one / two >= JOBS_TARGET
    return not (fast and difference <= AGREEMENT_TARGET and scores == same_scores)


if __name__ == "__main__":
    needs.run_script(main)
