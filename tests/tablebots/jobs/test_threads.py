"""The queue with real transactions, and several workers at once."""

import threading

import pytest
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tablebots.accounts.models import Usage
from tablebots.jobs import celery, worker
from tablebots.jobs.claims import Claim
from tablebots.jobs.models import Job, Queue
from tests.fixtures.servers import wait_for
from tests.tablebots.jobs.threads import in_threads

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def counter(name):
    return Usage.objects.create(quota="count", subject=name, resets_at=timezone.now())


def test_rival_workers_run_each_job_once(declare, rings):
    runs = []
    chore = declare(lambda claim: runs.append(int(claim.key)))
    for key in range(40):
        chore.request(key)
    in_threads(*[lambda: worker.work(Queue.MATCHES)] * 4)
    assert sorted(runs) == list(range(40))


def test_no_change_is_missed_by_a_job_that_is_running_when_it_is_asked_for(declare, rings):
    source, copy, writing = counter("source"), counter("copy"), [1, 2, 3]

    def bring_up_to_date(claim):
        seen = Usage.objects.get(pk=source.pk).spent
        with claim.finish():
            Usage.objects.filter(pk=copy.pk).update(spent=seen)

    def write():
        try:
            for _ in range(15):
                with transaction.atomic():
                    Usage.objects.filter(pk=source.pk).update(spent=F("spent") + 1)
                    chore.request()
        finally:
            writing.pop()

    def serve():
        while writing:
            worker.work(Queue.MATCHES)
        worker.work(Queue.MATCHES)

    chore = declare(bring_up_to_date)
    in_threads(write, write, write, serve, serve)
    assert (Usage.objects.get(pk=copy.pk).spent, Job.objects.count()) == (45, 0)


def test_a_long_job_renews_its_lease(declare, rings, monkeypatch):
    monkeypatch.setattr(worker, "RENEW_SECONDS", 0.02)

    def outlast_the_lease(claim):
        first = chore.find().due_at
        wait_for(lambda: chore.find().due_at > first, seconds=30, what="a renewal")

    chore = declare(outlast_the_lease)
    chore.request()
    worker.work(Queue.MATCHES)
    assert chore.find() is None


def test_a_renewal_that_is_under_way_ends_before_the_job_does(declare, rings, monkeypatch):
    renewing, waited_for, keepers = threading.Event(), threading.Event(), []

    def renew(claim):
        keepers.append(keeper := threading.current_thread())
        keeper.join = lambda: waited_for.set() or threading.Thread.join(keeper)
        renewing.set()
        waited_for.wait(30)

    monkeypatch.setattr(worker, "RENEW_SECONDS", 0.02)
    monkeypatch.setattr(Claim, "renew", renew)
    declare(lambda claim: renewing.wait(30)).request()
    worker.work(Queue.MATCHES)
    assert [keeper.is_alive() for keeper in keepers] == [False]


@pytest.mark.parametrize(
    ("by_the_clock", "of_the_processor", "ends"),
    [(61, 61, True), (600, 59, False), (60 * worker.BACKSTOP + 1, 0, True)],
    ids=["costly", "starved", "hung"],
)
def test_a_job_past_its_limit_ends_its_process(
    declare, clocks, rings, monkeypatch, by_the_clock, of_the_processor, ends
):
    exits, looks = [], threading.Semaphore(0)
    monkeypatch.setattr(worker, "RENEW_SECONDS", 0.02)
    monkeypatch.setattr(worker.os, "_exit", exits.append)
    monkeypatch.setattr(Claim, "renew", lambda claim: clocks.wall and looks.release())

    def take_long(claim):
        clocks.processor, clocks.wall = of_the_processor, by_the_clock
        for _ in range(2):
            assert looks.acquire(timeout=30)

    chore = declare(take_long, seconds=60)
    chore.request()
    worker.work(Queue.MATCHES)
    assert (bool(exits), chore.find()) == (ends, None)


def test_work_is_accepted_while_the_broker_is_down(declare, monkeypatch, caplog):
    def refuse(*arguments, **options):
        raise ConnectionRefusedError

    monkeypatch.setattr(celery.work, "apply_async", refuse)
    declare(lambda claim: None).request()
    assert "waits for a sweep" in caplog.text
    assert worker.work(Queue.MATCHES) == 1
