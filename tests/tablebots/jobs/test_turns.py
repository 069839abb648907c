"""Who goes first, and how often the bell rings."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tablebots.jobs import celery, worker
from tablebots.jobs.models import LONGEST_SETBACK, Job, Priority, Queue
from tests.leagues.cast import later

pytestmark = pytest.mark.django_db


def run_next():
    worker.run(claim := worker.claim_next(Queue.MATCHES))
    return claim.key


@pytest.fixture
def endless(declare, clocks):
    """Work that always has more to do. Each chunk takes as many processor seconds as its key has letters."""

    def chunk(claim):
        clocks.processor += len(claim.key)
        with claim.finish():
            kind.request(claim.key)

    kind = declare(chunk, "endless")
    return kind


@pytest.fixture
def chore(declare):
    return declare(lambda claim: None)


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_work_that_has_used_time_lets_a_newcomer_go_first(endless, chore):
    for key in "abc":
        endless.request(key)
    assert [run_next() for _ in range(3)] == ["a", "b", "c"]
    chore.request("new")
    assert [run_next() for _ in range(4)] == ["new", "a", "b", "c"]


def test_owners_get_equal_time_and_not_equal_turns(endless):
    endless.request("a")
    endless.request("bbb")
    turns = [run_next() for _ in range(16)]
    assert (turns.count("a"), turns.count("bbb")) == (12, 4)


def test_work_that_is_expected_to_be_costly_stands_back_before_its_first_run(chore):
    chore.request_each(["big", "middling"], cost={"big": 20, "middling": 2}.get)
    chore.request("small")
    assert [run_next() for _ in range(3)] == ["small", "middling", "big"]


def test_neither_costly_nor_idle_work_waits_for_ever(chore, declare):
    chore.request_each(["huge"], cost=lambda key: 10**6)
    declare(lambda claim: None, "tidy", priority=Priority.IDLE).request("idle")
    with later(seconds=LONGEST_SETBACK.total_seconds() / 2):
        chore.request("early")
        assert run_next() == "early"
    with later(seconds=LONGEST_SETBACK.total_seconds()):
        chore.request("late")
        declare(lambda claim: None, "urgent", priority=Priority.URGENT).request("urgent")
        assert [run_next() for _ in range(4)] == ["urgent", "huge", "idle", "late"]


def test_a_job_that_rests_starts_afresh(declare, clocks, chore):
    periodic = declare(lambda claim: setattr(clocks, "processor", 30), "periodic", every=timedelta(days=1))
    periodic.request("rested")
    run_next()
    periodic.request("rested")
    chore.request("new")
    assert run_next() == "rested"


def test_a_request_rings_only_if_it_is_news(chore, rings, committed):
    with committed():
        chore.request(at=timezone.now() + timedelta(hours=1))
    assert rings == []
    with committed():
        for _ in range(5):
            chore.request()
    assert len(rings) == 1
    claim = worker.claim_next(Queue.MATCHES)
    with committed():
        chore.request()
        worker.run(claim)
    assert (len(rings), worker.work(Queue.MATCHES)) == (1, 1)


def test_many_keys_ring_once_and_asking_again_is_one_query(chore, rings, committed, django_assert_num_queries):
    with committed():
        chore.request_each(range(50), cost=float)
    with committed(), django_assert_num_queries(1 + 2):  # And a savepoint's two.
        chore.request_each(range(50), cost=float)
    assert (len(rings), Job.objects.count()) == (1, 50)


def test_asking_for_many_reaches_those_that_run_have_failed_or_are_due_later(chore):
    chore.request("running")
    claim = worker.claim_next(Queue.MATCHES)
    chore.request("failed")
    Job.objects.filter(key="failed").update(state=Job.State.FAILED, tries=worker.MOST_TRIES)
    chore.request("later", at=timezone.now() + timedelta(hours=1))
    chore.request_each(["running", "failed", "later"], cost=lambda key: 0)
    worker.run(claim)
    assert (worker.work(Queue.MATCHES), Job.objects.count()) == (3, 0)


@pytest.mark.parametrize(("asked", "steps"), [("10", [10]), ("0", [])])
def test_a_worker_gives_way_when_its_process_has_started(monkeypatch, asked, steps):
    taken = []
    monkeypatch.setattr(celery.system, "give_way", taken.append)
    monkeypatch.setenv(celery.NICENESS_VARIABLE, asked)
    celery.give_way()
    assert taken == steps
