"""Short ways to answer missions, and to read the grid."""

from functools import cache

from robots.engine import Program
from robots.missions import MISSIONS, judge
from tablebots.accounts.models import Maker
from tablebots.missions.services import record_attempt
from tests.fixtures.cast import api


@cache
def _judged(slug, right):
    mission = MISSIONS[slug]
    program = mission.solution if right else Program.from_text("step-back")
    verdict = judge(mission.mission, program)
    assert verdict.passed == right
    return {"mission": mission, "program": program, "verdict": verdict}


def fail(user, slug, times=1):
    return [record_attempt(maker=Maker(user), **_judged(slug, False)) for _time in range(times)][-1]


def solve(user, slug):
    return record_attempt(maker=Maker(user), **_judged(slug, True))


def progress(teacher, league):
    """By name."""
    return {row["name"]: row for row in api(teacher).get(f"/api/v1/leagues/{league.slug}/progress/").json()["results"]}
