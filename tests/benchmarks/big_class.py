"""A big class for `bench_grid`. This runs beside the site, with its models."""

import random
import time

from leagues.classes.services import add_pupils
from leagues.models import League
from leagues.teaching.access import players_of
from leagues.teaching.assignments import set_work
from leagues.teaching.models import Comment, Diagnosis
from leagues.teaching.own.services import write_mission
from leagues.teaching.shelf import missions_for
from robots.missions import MISSIONS
from tablebots.missions.models import Attempt, Progress
from tests.fixtures.cast import pages


def fill(slug, pupils, missions, attempts):
    """Every pupil has tried every mission, which is the most for the grid to read. Prints the teacher's session."""
    league, luck = League.objects.get(slug=slug), random.Random(1)
    slips = add_pupils(league=league, organiser=league.founder, names=[f"Pupil {n}" for n in range(pupils)])
    for like in list(MISSIONS.values())[: missions - len(MISSIONS)]:
        given = like.mission.to_json() | {"solution": like.solution.to_json()}
        write_mission(league=league, organiser=league.founder, given=given)
    shelf = missions_for(league)
    for chapter in {each.chapter for each in shelf.values()}:
        set_work(league=league, chapters=[chapter], due=league.today)
    cells = [
        Progress(owner=slip.membership.user, mission=mission, tries=1, stars=luck.randrange(4))
        for slip in slips
        for mission in shelf
    ]
    for cell in luck.choices(cells, k=attempts - len(cells)):
        cell.tries += 1
    made = Attempt.objects.bulk_create(
        Attempt(progress=cell, program_json=shelf[cell.mission].solution.to_json(), chance=bool(stars), stars=stars)
        for cell in Progress.objects.bulk_create(cells)
        for stars in [0] * (cell.tries - 1) + [cell.stars]
    )
    # A term's attempts were looked into as they came. Without these rows, a worker would be catching up all the while.
    pupil_of = {slip.membership.user_id: slip.membership for slip in slips}
    Diagnosis.objects.bulk_create(
        Diagnosis(
            pupil=pupil_of[each.progress.owner_id],
            attempt=each,
            mission=each.progress.mission,
            cards=shelf[each.progress.mission].par,
            made_at=each.made_at,
        )
        for each in made
    )
    Comment.objects.bulk_create(
        Comment(pupil=slip.membership, mission=mission, body="Look again.")
        for slip in slips
        for mission in luck.sample(list(shelf), 3)
    )
    assert Attempt.objects.count() == attempts
    print(pages(league.founder).cookies["sessionid"].value)


def count_plainly(slug):
    """The same figures from each pupil's attempts, with nothing drawn. Prints the milliseconds."""
    started, cells = time.perf_counter(), {}
    for pupil in players_of(League.objects.get(slug=slug)):
        for attempt in Attempt.objects.filter(progress__owner=pupil.user).select_related("progress"):
            stars, tries = cells.get((pupil.pk, attempt.progress.mission), (0, 0))
            cells[pupil.pk, attempt.progress.mission] = max(stars, attempt.stars), tries + 1
    print(f"{1000 * (time.perf_counter() - started):.0f}")
