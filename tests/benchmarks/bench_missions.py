"""Judging every built-in mission, against playing each start once; what the budget costs; and every proof of a par.

With `--no-proofs` it leaves out the last, which takes most of the time.
"""

import random
import sys
import time
from statistics import fmean, median

from robots.engine import BOSSES, Card, Program
from robots.engine.changes import one_card_changes
from robots.missions import MISSIONS, MissionError, judge
from robots.missions.games import play_mission
from robots.missions.search import Smallest, smallest_bot
from robots.missions.table import placements, start_poses
from tests import needs
from tests.robots.engine.programs import random_program
from tests.robots.missions.cases import DUEL, mission_of

MEDIAN_TARGET, WORST_TARGET = 0.05, 0.5  # Seconds.
CARDS, RANDOM_BOTS, CLIMBING_STEPS = 15, 30, 150
LIVELY = {
    Card.FORWARD,
    Card.TURN_LEFT,
    Card.TURN_RIGHT,
    Card.REST,
    Card.ATTACK,
    Card.COIN,
    Card.EDGE,
    Card.SET,
    Card.IF,
}
"""Cards that make for long games with many states."""
WANDERER = Program.from_text("""
coin
  yes: edge 1
    yes: turn-left
    no: forward
  no: coin
    yes: if 1
      yes: turn-right
      no: set 1
        then: attack
    no: if 2
      yes: rest
      no: set 2
        then: turn-left
""")
"""It stays alive, flips coins and remembers, so it reaches many states."""


def timed(work, *arguments, **options):
    began = time.process_time()
    result = work(*arguments, **options)
    return time.process_time() - began, result


def offered(mission, program):
    return all(node.card in mission.cards for node in program.walk())


def costliest(mission, rng, seconds, program):
    """Climbs by one-card changes towards the bot that takes longest."""
    for _ in range(CLIMBING_STEPS):
        changes = [change.program for change in one_card_changes(program) if offered(mission, change.program)]
        changed = rng.choice(changes)
        if (taken := timed(judge, mission, changed)[0]) > seconds:
            seconds, program = taken, changed
    return seconds


def judging():
    rng, results = random.Random(1), {}
    judge(MISSIONS["first-duel"].mission, Program(Card.ATTACK))  # A running site has the engine's tables.
    for slug, one in MISSIONS.items():
        bots = [random_program(rng, CARDS, among=one.mission.cards) for _ in range(RANDOM_BOTS)]
        lively = [card for card in one.mission.cards if card in LIVELY]
        if Card.COIN in lively and Card.TURN_RIGHT in lively:
            bots += [random_program(rng, CARDS, among=lively) for _ in range(RANDOM_BOTS)]
        bots += [bot for bot in (one.solution, WANDERER) if offered(one.mission, bot)]
        results[slug] = [(timed(judge, one.mission, bot)[0], bot) for bot in bots]
    medians = {slug: median(seconds for seconds, _ in runs) for slug, runs in results.items()}
    slowest = {slug: max(runs, key=lambda run: run[0]) for slug, runs in results.items()}
    heavy = sorted(slowest, key=lambda slug: slowest[slug][0])[-3:]
    worst, slug = max((costliest(MISSIONS[slug].mission, rng, *slowest[slug]), slug) for slug in heavy)
    typical, hardest = median(medians.values()), max(medians, key=medians.get)
    print(f"Judging bots of up to {CARDS} cards: a median of {typical * 1000:.1f} ms")
    print(f"  the highest median: {medians[hardest] * 1000:.1f} ms, for {hardest} (target {MEDIAN_TARGET * 1000:.0f})")
    print(f"  the worst found by climbing: {worst * 1000:.0f} ms, for {slug} (target {WORST_TARGET * 1000:.0f})")
    for one in (MISSIONS["four-corners"], MISSIONS["the-champion"]):
        starts = rng.choices([placements(poses) for poses in start_poses(one.mission).T], k=200)
        plain = fmean(timed(play_mission, one.mission, one.solution, start)[0] for start in starts) * one.mission.starts
        ours = timed(judge, one.mission, one.solution)[0]
        print(f"  {one.slug}'s solution: {ours * 1000:.1f} ms; playing each start once: {plain * 1000:.0f} ms")
    return medians[hardest] <= MEDIAN_TARGET and worst <= WORST_TARGET


def budget():
    def rivals(*names):
        return [{"program": name, "squares": [[x, 0]], "headings": "SE"} for x, name in enumerate(names)]

    three = mission_of(DUEL, turns=20, rivals=rivals("veteran", "duelist"))
    for name, bot in (("champion", BOSSES["champion"]), ("a wanderer", WANDERER)):
        seconds, verdict = timed(judge, three, bot)
        print(f"Three robots, {three.starts} starts, 20 turns, {name}: {seconds:.2f} s, exact: {verdict.exact}")
    began = time.process_time()
    try:
        mission_of(DUEL, rivals=rivals(*["gambler"] * 5))
    except MissionError:
        print(f"Five gamblers are refused in {time.process_time() - began:.2f} s")
        return True
    return False


def proofs():
    met, times = True, []
    for slug, one in MISSIONS.items():
        if one.par_proven:
            seconds, found = timed(smallest_bot, one.mission, up_to=one.par - 1, effort=10**9)
            holds = found == Smallest(None, one.par - 1)
            met, times = met and holds, [*times, seconds]
            if seconds > 1 or not holds:
                print(f"  {slug}: par {one.par} {'proven' if holds else 'NOT PROVEN'} in {seconds:.0f} s", flush=True)
    print(f"{len(times)} of {len(MISSIONS)} pars: {sum(times):.0f} s in all, a median of {median(times) * 1000:.0f} ms")
    return met


def main():
    return not all([judging(), budget(), "--no-proofs" in sys.argv or proofs()])


if __name__ == "__main__":
    needs.run_script(main)
