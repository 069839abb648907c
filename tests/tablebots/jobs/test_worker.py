import errno
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from tablebots.accounts.models import User
from tablebots.jobs import worker
from tablebots.jobs.claims import Claim
from tablebots.jobs.kinds import Priority
from tablebots.jobs.models import Job, Pulse, Queue

pytestmark = pytest.mark.django_db

HOUR = timedelta(hours=1)


def work():
    return worker.work(Queue.MATCHES)


def let_time_pass():
    """Whatever waits is due, and every lease has run out."""
    Job.objects.update(due_at=timezone.now())


def write_result(claim):
    with claim.finish():
        User.objects.create(username=f"result of try {claim.tries}")


def results():
    return list(User.objects.values_list("username", flat=True))


def raising(error):
    def run(claim):
        raise error

    return run


def test_many_requests_give_one_run_and_leave_no_row(declare):
    chore = declare(write_result)
    for _ in range(3):
        chore.request("a")
    assert (work(), results(), chore.find("a")) == (1, ["result of try 1"], None)


def test_a_request_rings_only_once_it_is_committed(declare, rings, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        declare(write_result, queue=Queue.PHOTOS).request()
        assert rings == []
    assert rings == ["photos"]


def test_a_request_that_is_rolled_back_never_runs(declare):
    with transaction.atomic():
        declare(write_result).request()
        transaction.set_rollback(True)
    assert work() == 0


def test_a_worker_serves_its_own_queue_alone(declare):
    declare(write_result, queue=Queue.PHOTOS).request()
    assert (work(), worker.work(Queue.PHOTOS)) == (0, 1)


def test_a_kind_from_another_release_is_left_alone(declare):
    Job.objects.create(kind="from-the-future", queue=Queue.MATCHES, priority=0, due_at=timezone.now())
    assert (work(), Job.objects.get().tries) == (0, 0)


def test_work_for_later_waits_and_the_earliest_request_wins(declare):
    chore, soon = declare(write_result), timezone.now() + HOUR
    for at in (soon + HOUR, soon, soon + 2 * HOUR):
        chore.request(at=at)
    assert (work(), chore.find().due_at) == (0, soon)


def test_urgent_work_goes_first_and_equals_go_in_order_of_asking(declare):
    order = []
    normal = declare(lambda claim: order.append(claim.key))
    urgent = declare(lambda claim: order.append(claim.key), "urgent", priority=Priority.URGENT)
    normal.request("z")
    normal.request("a")
    urgent.request("now")
    work()
    assert order == ["now", "z", "a"]


def test_a_job_that_asks_for_itself_takes_turns_with_the_others(declare):
    order = []

    def chunk(claim):
        order.append(claim.key)
        with claim.finish():
            if order.count(claim.key) < 2:
                chore.request(claim.key)

    chore = declare(chunk)
    chore.request("a")
    chore.request("b")
    work()
    assert order == ["a", "b", "a", "b"]


def test_a_running_job_is_not_claimed_twice_but_runs_again_if_asked(declare):
    chore = declare(lambda claim: None)
    chore.request()
    stale = chore.find()
    claim = worker.claim_next(Queue.MATCHES)
    chore.request()
    assert (Claim.take(stale), work()) == (None, 0)
    worker.run(claim)
    assert work() == 1


def test_a_worker_that_lost_its_lease_writes_nothing(declare):
    declare(write_result).request()
    slow = worker.claim_next(Queue.MATCHES)
    let_time_pass()
    successor = worker.claim_next(Queue.MATCHES)
    worker.run(slow)
    assert results() == []
    worker.run(successor)
    assert results() == ["result of try 2"]


def test_renewing_keeps_others_off_and_progress_is_shown(declare):
    chore = declare(write_result)
    chore.request()
    claim = worker.claim_next(Queue.MATCHES)
    let_time_pass()
    claim.renew()
    claim.report(0.5)
    assert (work(), chore.find().progress) == (0, 0.5)


def test_a_job_that_raises_is_tried_a_few_times_and_then_given_up_visibly(declare, monkeypatch):
    monkeypatch.setattr(worker.logger, "disabled", True)  # xdist can't pass on a captured log with a lone surrogate.
    given_up = []
    chore = declare(raising(ValueError("odd byte \0 \udcff")), on_give_up=given_up.append)
    chore.request("a")
    for _ in range(worker.MOST_TRIES):
        assert given_up == []
        assert (work(), work()) == (1, 0)
        let_time_pass()
    job = chore.find("a")
    assert (job.state, given_up, work()) == ("failed", ["a"], 0)
    assert "odd byte" in job.error


def test_a_job_whose_workers_all_die_is_given_up_without_another_run(declare):
    chore = declare(write_result)
    chore.request()
    for _ in range(worker.MOST_TRIES):
        worker.claim_next(Queue.MATCHES)
        let_time_pass()
    work()
    assert (chore.find().state, results()) == ("failed", [])

    chore.request()
    work()
    assert results() == ["result of try 1"]


def test_a_job_is_given_up_even_if_its_tidying_raises(declare):
    def tidy(key):
        User.objects.create(username="half done")
        raise KeyError(key)

    chore = declare(raising(ValueError()), on_give_up=tidy)
    chore.request()
    Job.objects.update(tries=worker.MOST_TRIES - 1)
    work()
    assert (chore.find().state, results()) == ("failed", [])


@pytest.mark.parametrize("outage", [OSError(errno.ENOSPC, "No space left"), ConnectionRefusedError()])
def test_an_outage_costs_no_try_however_long_it_lasts(declare, outage):
    chore = declare(raising(outage))
    chore.request()
    for _ in range(worker.MOST_TRIES + 2):
        assert (work(), work()) == (1, 0)
        let_time_pass()
    assert (chore.find().state, chore.find().tries) == ("queued", 0)


def test_the_sweep_starts_a_periodic_job_which_then_waits_its_interval(declare, rings):
    chore = declare(write_result, every=HOUR)
    worker.sweep(Queue.MATCHES)
    worker.sweep(Queue.MATCHES)
    assert results() == ["result of try 1"]
    assert chore.find().due_at > timezone.now() + HOUR * 0.9
    assert Pulse.objects.get().queue == "matches"


def test_a_long_queue_rings_for_a_second_worker_and_again_when_the_turn_is_over(declare, rings, monkeypatch):
    clock = [0]
    monkeypatch.setattr(worker.time, "monotonic", lambda: clock[0])
    chore = declare(lambda claim: clock.insert(0, clock[0] + worker.TURN_SECONDS))
    chore.request("a")
    chore.request("b")
    worker.take_turn(Queue.MATCHES)
    assert (len(rings), Job.objects.count()) == (2, 1)
    worker.take_turn(Queue.MATCHES)
    assert (len(rings), Job.objects.count()) == (2, 0)
