"""Games per second of `sample` against the referee's `play`, and how well samples agree with the exact odds.

The referee cannot flip coins, so the speeds are for random line-ups of the field's coin-free programs. Both sides
play the same line-ups, and `sample` is timed with its compiling and its random starts.
"""

import math
import random
import time
from itertools import combinations

from robots.engine import HOUSE_BOTS, Card, odds, random_start, sample
from tests import needs
from tests.robots.engine.programs import field
from tests.robots.engine.referee_odds import referee

SPEED_TARGETS = {2: 300, 4: 50}
LINE_UPS, REFEREE_GAMES, GAMES = 20, 200, 20_000
ERROR_TARGET = 4.5
"""Standard errors. Among some 600 chances, luck alone passes this about once in 250 runs."""


def seconds_per_game(line_ups):
    began = time.perf_counter()
    for programs in line_ups:
        sample(programs, GAMES)
    return (time.perf_counter() - began) / (len(line_ups) * GAMES)


def referees_seconds_per_game(line_ups):
    play = referee().play
    starts = [[at._asdict() for at in random_start(len(line_ups[0]), seed)] for seed in range(REFEREE_GAMES)]
    trees = [[program.to_json() for program in programs] for programs in line_ups]
    began = time.perf_counter()
    for programs in trees:
        for start in starts:
            play(programs, start)
    return (time.perf_counter() - began) / (len(line_ups) * REFEREE_GAMES)


def errors(pairs):
    """How far each sampled chance lies from the exact one, in standard errors, where those are near normal."""
    for index, pair in enumerate(pairs):
        for exact, sampled in zip(odds(*pair).wins, sample(pair, GAMES, seed=index * GAMES).odds.wins, strict=True):
            if 0.005 < exact < 0.995:
                yield abs(sampled - exact) / math.sqrt(exact * (1 - exact) / GAMES)


def main():
    rng, programs, met = random.Random(0), field(), True
    coin_free = [program for program in programs if all(node.card is not Card.COIN for node in program.walk())]
    for robots, target in SPEED_TARGETS.items():
        line_ups = [rng.sample(coin_free, robots) for _ in range(LINE_UPS)]
        ours, theirs = seconds_per_game(line_ups), referees_seconds_per_game(line_ups)
        print(f"{robots} robots: {1 / ours:,.0f} games a second, referee {1 / theirs:,.0f}")
        print(f"  {theirs / ours:,.0f} times as fast (target {target})")
        met &= theirs / ours >= target
    house = list(HOUSE_BOTS.values())
    print(f"House bots, which flip coins: {1 / seconds_per_game(list(combinations(house, 2))):,.0f} duels a second,")
    print(f"  {1 / seconds_per_game([house] * 3):,.0f} melees of four")

    found = list(errors(list(combinations(programs, 2))[::2]))
    within = sum(error < 1.96 for error in found) / len(found)
    print(f"{len(found)} sampled chances: {within:.1%} within their 95% interval")
    print(f"  the worst is off by {max(found):.1f} standard errors (target {ERROR_TARGET})")
    return not (met and max(found) <= ERROR_TARGET)


if __name__ == "__main__":
    needs.run_script(main)
