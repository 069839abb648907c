"""Time and memory for the heaviest duels that we can construct, each as a whole `tablebots duel` in a fresh process.

The costliest are not the largest, which are soon given up and sampled, but those just inside the budget.
The baseline is a duel of two house bots. The referee is none: it has no budget, and would need gigabytes.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from robots.engine import HOUSE_BOTS
from tests import needs
from tests.robots.engine.programs import heavy_program

SECONDS_TARGET, MEMORY_TARGET_MB = 5, 500


def heavy_pair(seed, numbers, coins, chance_of_coin):
    return [
        heavy_program(seed + seat, numbers=numbers[seat], coins=coins, chance_of_coin=chance_of_coin) for seat in (0, 1)
    ]


PAIRS = {
    "baseline: dodger, duelist": [HOUSE_BOTS["dodger"], HOUSE_BOTS["duelist"]],
    "all memories, all coins": heavy_pair(1, (5, 5), 8, 1),
    "all memories, some coins": heavy_pair(1, (5, 5), 2, 0.3),
    "all memories, just inside": heavy_pair(15, (5, 5), 1, 0.15),
    "no memory, all coins": heavy_pair(1, (0, 0), 8, 1),
    "many coins, just inside": heavy_pair(13, (2, 2), 3, 0.7),
}


def duel(programs):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{seat}.txt") for seat in (0, 1)]
        for file, program in zip(files, programs, strict=True):
            file.write_text(program.to_text())
        began = time.perf_counter()
        command = [Path(sys.executable).with_name("tablebots"), "duel", "--json", *files]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            result = json.load(process.stdout)
            usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return time.perf_counter() - began, megabytes, result["exact"]


def main():
    met = True
    for name, programs in PAIRS.items():
        seconds, megabytes, exact = duel(programs)
        cards = " and ".join(str(program.size) for program in programs)
        print(f"{name:32} {cards:>11} cards {seconds:5.2f} s {megabytes:4.0f} MB  {'exact' if exact else 'estimate'}")
        met &= seconds <= SECONDS_TARGET and megabytes <= MEMORY_TARGET_MB
    print(f"Target: {SECONDS_TARGET} s and {MEMORY_TARGET_MB} MB")
    return not met


if __name__ == "__main__":
    needs.run_script(main)
