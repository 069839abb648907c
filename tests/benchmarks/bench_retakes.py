"""How many retakes of the real photos `tablebots read` gets right.

../shared/tools/retake.py retakes each photo 41 ways for each seed, and scores the command. The reader was tuned on
seeds 1 to 8 only.
"""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests import needs

UNTUNED_SEEDS = (101, 102, 103, 104, 105)
TALLY = re.compile(r"^(\S+) +(\d+) right +(\d+) asked +(\d+) WRONG$", re.MULTILINE)


def score(seed):
    """What retake.py prints for one seed."""
    command = shlex.join([str(Path(sys.executable).with_name("tablebots")), "read", "--json"])
    with tempfile.TemporaryDirectory() as folder:
        arguments = [sys.executable, needs.shared("tools/retake.py"), folder, "--seed", str(seed), "--score", command]
        return subprocess.run(arguments, stdout=subprocess.PIPE, text=True, check=False).stdout


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=UNTUNED_SEEDS)
    parser.add_argument("--processes", type=int, default=2)
    options = parser.parse_args()
    total = Counter()
    with ThreadPoolExecutor(options.processes) as pool:
        for seed, output in zip(options.seeds, pool.map(score, options.seeds), strict=True):
            tallies = {kind: list(map(int, counts)) for kind, *counts in TALLY.findall(output)}
            right, asked, wrong = tallies["all"]
            total.update(right=right, asked=asked, wrong=wrong)
            missed = [line for line in output.splitlines() if line.startswith(("asked:", "WRONG:"))]
            print(f"seed {seed}: {right} right, {asked} asked, {wrong} wrong", *missed, sep="\n  ", flush=True)
    share = total["right"] / total.total()
    print(
        f"{total.total()} retakes: {total['right']} right ({share:.1%}), {total['asked']} asked, {total['wrong']} wrong"
    )
    print("baseline: the CardRobots reader gets about 40% right and 5% wrong (not run here)")
    print("target: at least 99.5% right, and none wrong")
    return int(share < 0.995 or total["wrong"] > 0)


if __name__ == "__main__":
    needs.run_script(main)
