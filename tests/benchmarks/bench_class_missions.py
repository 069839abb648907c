"""A class behind one address plays missions on the embedded site: once as pupils, and once with no accounts.

Each child opens a mission drawn from all of them, and runs three programs on it, one every 10 s: two random ones of
up to 15 of its cards, and then its solution.
"""

import argparse
import json
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from robots.engine import NUMBER_CARDS, Program
from robots.missions import MISSIONS
from tests import needs
from tests.benchmarks.crowd import Person
from tests.fixtures.live import running_site

PAUSE_SECONDS = 10
TARGET_SECONDS = 1
MOST_CARDS = 15


def random_tree(luck, cards, most):
    fitting = [card for card in cards if len(card.branches) < most]
    card = luck.choice([card for card in fitting if card.branches] or fitting)
    numbers = {"numbers": list(luck.choice(list(NUMBER_CARDS)))} if card.takes_numbers else {}
    share = (most - 1) // max(1, len(card.branches))
    return {"card": card.value, **numbers, **{branch: random_tree(luck, cards, share) for branch in card.branches}}


def runs(luck):
    while True:
        slug = luck.choice(list(MISSIONS))
        mission = MISSIONS[slug].mission
        for _try in range(2):
            most = luck.randint(1, min(MOST_CARDS, mission.max_cards))
            yield slug, Program.from_json(random_tree(luck, mission.cards, most))
        yield slug, MISSIONS[slug].solution


def play(person, seed, *, rounds, pause):
    """How many runs were refused."""
    luck, refused, open_mission = random.Random(seed), 0, None
    due = time.monotonic() + luck.uniform(0, pause)
    for _round, (slug, program) in zip(range(rounds), runs(luck), strict=False):
        if slug != open_mission:
            person.open(f"/missions/{slug}/")
            open_mission = slug
        time.sleep(max(0, due - time.monotonic()))
        due += pause
        try:
            person.send("run", "POST", f"/api/v1/missions/{slug}/attempts/", json.dumps({"program": program.to_json()}))
        except AssertionError:
            refused += 1
    return refused


def pupils_sessions(site, count):
    code = f"""
from django.conf import settings
from leagues.classes.services import add_pupils
from tests.fixtures.cast import make_user, pages
from tests.leagues.cast import make_league
teacher = make_user("teacher")
slips = add_pupils(league=make_league(teacher), organiser=teacher, names=[f"Pupil {{n}}" for n in range({count})])
print(*(pages(slip.membership.user).cookies["sessionid"].value for slip in slips))
"""
    return site.shell(code).split()[-count:]


def lesson(site, label, sessions, *, rounds, pause):
    times = []
    with ThreadPoolExecutor(len(sessions)) as pool:
        people = [Person(site, times, session) for session in sessions]
        plays = [pool.submit(play, one, f"{label} {n}", rounds=rounds, pause=pause) for n, one in enumerate(people)]
        refused = sum(done.result() for done in plays)
    seconds = [spent for kind, spent in times if kind == "run"]
    median, slow, worst = np.percentile(seconds, [50, 95, 100])
    figures = f"median {median:.3f} s, 95% within {slow:.3f} s, worst {worst:.3f} s"
    print(f"{label}: {len(seconds)} runs, {figures}, {refused} refused")
    return slow > TARGET_SECONDS or refused > 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=12, help="60 fills a quota's window")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, running_site(folder) as site:
        site.visitor().settled_standings()
        classes = {"pupils": pupils_sessions(site, given.children), "visitors": [None] * given.children}
        lesson(site, "baseline, one visitor alone", [None], rounds=60, pause=0)
        missed = [
            lesson(site, f"{given.children} {kind}", sessions, rounds=given.rounds, pause=PAUSE_SECONDS)
            for kind, sessions in classes.items()
        ]
        assert "Traceback" not in site.log(), site.log()
    print(f"target: 95% within {TARGET_SECONDS} s, and none refused")
    return any(missed)


if __name__ == "__main__":
    needs.run_script(main)
