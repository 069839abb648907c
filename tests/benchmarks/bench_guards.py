"""Breeds every guard again from its recipe, and gives the trials of some landmark bots beside their old scores."""

import time
from statistics import fmean

from robots.engine import BOSSES, GUARDS, HOUSE_BOTS, Program, odds, trial
from tests import needs
from tests.robots.engine.guard_recipes import ATTACK, CLIMBER, LOOKOUT, PATROL, RECIPES


def main():
    landmarks = {
        "rest": Program.from_text("rest"),
        "attack": ATTACK,
        "lookout": LOOKOUT,
        "patrol": PATROL,
        "turns right": CLIMBER,
    }
    print(f"{'':12}{'cards':>6}{'trial':>7}{'against the house bots':>24}")
    for name, program in (landmarks | HOUSE_BOTS | BOSSES).items():
        baseline = fmean(odds(program, other).score() for other in HOUSE_BOTS.values())
        print(f"{name:12}{program.size:6}{trial(program):7.3f}{baseline:24.3f}")
    met = True
    for name, recipe in RECIPES.items():
        began = time.process_time()
        same = recipe.bred() == GUARDS[name]
        print(f"{name}: bred in {time.process_time() - began:.1f} s; the same cards: {same}", flush=True)
        met &= same
    return not met


if __name__ == "__main__":
    needs.run_script(main)
