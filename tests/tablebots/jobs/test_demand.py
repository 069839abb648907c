from datetime import timedelta

from django.utils import timezone

from tablebots.jobs import worker
from tablebots.jobs.demand import Demand, demands
from tablebots.jobs.models import Job, Queue


def test_work_waits_if_it_is_due_and_no_live_worker_holds_it(db, declare):
    chore = declare(lambda claim: None)
    for key in range(3):
        chore.request(key)
    chore.request("later", at=timezone.now() + timedelta(hours=1))
    claim = worker.claim_next(Queue.MATCHES)
    assert demands() == {Queue.MATCHES: Demand(running=1, waiting=2), Queue.PHOTOS: Demand(running=0, waiting=0)}
    Job.objects.filter(pk=claim.job.pk).update(due_at=timezone.now())
    assert demands()[Queue.MATCHES] == Demand(running=0, waiting=3)


def test_nobody_waits_for_housekeeping(db, declare):
    declare(lambda claim: None, every=timedelta(hours=1)).request()
    assert demands()[Queue.MATCHES] == Demand(running=0, waiting=0)
