"""A crowd or a costly bot in one league holds up nobody else, and the work grows only in step with the crowd."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues import jobs
from leagues.ladder import pairings
from leagues.ladder.standings import pending
from leagues.ladder.tables import table_of
from leagues.summit import succession
from tablebots.jobs import kinds, worker
from tablebots.jobs.models import Queue
from tests.fixtures.cast import make_user, run_jobs
from tests.leagues.cast import enter, later, make_league
from tests.robots.engine.guard_recipes import ATTACK, CLIMBER, LOOKOUT, RESTER
from tests.robots.engine.programs import heavy_program

either_rule = pytest.mark.parametrize("scoring", ["everyone", "summit"])


def run_next():
    worker.run(claim := worker.claim_next(Queue.MATCHES))
    return claim.job


def enter_each(league, programs):
    first = league.memberships.count()
    return [enter(league, make_user(f"player-{league.pk}-{n}"), one) for n, one in enumerate(programs, first)]


def league_with_a_row(founder, scoring):
    league = make_league(founder, scoring=scoring, house_bots=False)
    enter(league, founder, RESTER)
    run_jobs()
    return league


def owners_served_until_settled(league):
    served = set()
    while pending(league):
        if (job := run_next()).kind in ("work-out-pairings", "try-out"):
            served.add(int(job.key.partition("/")[0]))
    return served


@either_rule
@pytest.mark.parametrize("others", ["costly bots", "a crowd"])
def test_an_ordinary_entry_goes_ahead_of_the_first_chunks_of(others, scoring, owner, teammate):
    busy, quiet = league_with_a_row(owner, scoring), league_with_a_row(teammate, scoring)
    enter_each(busy, [heavy_program(1), heavy_program(2)] if others == "costly bots" else [LOOKOUT] * 8)
    assert run_next().kind == "update-standings"
    [child] = enter_each(quiet, [CLIMBER])  # On a summit it takes a seat, and that change doesn't wait either.
    assert owners_served_until_settled(quiet) == {child.bot.owner_id}


def test_an_ordinary_entry_goes_ahead_of_costly_bots_on_its_own_summit(owner):
    league = league_with_a_row(owner, "summit")
    enter_each(league, [heavy_program(1), heavy_program(2)])
    run_next()
    [child] = enter_each(league, [LOOKOUT])
    assert [run_next().kind for _ in range(3)] == ["update-standings", "try-out", "update-standings"]
    assert child.pk in [row.pk for row in table_of(league)]


def test_a_change_of_leaders_lets_newcomers_by_and_then_goes_on_without_a_pause(owner, monkeypatch):
    league = league_with_a_row(owner, "summit")
    enter_each(league, [ATTACK] * 4 + [CLIMBER])
    monkeypatch.setattr(succession, "SCORES_PER_CHUNK", 1)
    monkeypatch.setattr("tablebots.jobs.claims.Claim.seconds_used", 1)
    while run_next().kind != "change-leaders":
        pass
    run_next()  # The other share.
    enter_each(league, [LOOKOUT])
    assert "change-leaders" not in [run_next().kind for _ in range(3)]
    assert (len(table_of(league)), pending(league)) == (7, 1)
    run_jobs()
    assert not pending(league)


@either_rule
def test_a_crowd_rings_once_for_its_table_and_once_for_all_its_duels(
    scoring, owner, monkeypatch, django_capture_on_commit_callbacks
):
    league, rings = league_with_a_row(owner, scoring), []
    monkeypatch.setattr(kinds, "ring", rings.append)
    with django_capture_on_commit_callbacks(execute=True):
        enter_each(league, [LOOKOUT] * 6)
        for _ in range(3):
            assert run_next().kind == "update-standings"
            jobs.update_standings.request(league.pk)
    assert len(rings) == 1 + 1 + 3


@either_rule
def test_an_update_takes_no_more_queries_for_more_who_wait(scoring, owner):
    league, counts = league_with_a_row(owner, scoring), []
    for more in 2, 6:
        enter_each(league, [LOOKOUT] * more)
        run_next()
        jobs.update_standings.request(league.pk)
        with CaptureQueriesContext(connection) as queries:
            assert run_next().kind == "update-standings"
        counts.append(len(queries))
    assert counts[0] == counts[1]


@either_rule
def test_a_table_takes_in_a_crowd_together(scoring, owner, monkeypatch):
    league = league_with_a_row(owner, scoring)
    monkeypatch.setattr(jobs, "CROWD", 3)
    monkeypatch.setattr(jobs, "CROWD_PAUSE", pairings.KEPT_FOR / 2)
    enter_each(league, [LOOKOUT] * 6)
    run_jobs()
    assert pending(league) == 6
    with later(seconds=jobs.CROWD_PAUSE.total_seconds()):
        run_jobs()
    assert not pending(league)
