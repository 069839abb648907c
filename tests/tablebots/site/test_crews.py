from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tablebots import system
from tablebots.jobs.demand import Demand
from tablebots.site.serving import children, supervisor
from tablebots.site.serving.crews import PATIENCE_SECONDS, SPARE_SECONDS, Crew


@pytest.fixture
def laptop():
    crew, clock = Crew(lambda: Mock(**{"has_ended.return_value": False}), least=1, most=3), SimpleNamespace(now=0)

    def size_after(seconds, *, running, waiting):
        for _ in range(round(seconds * 4)):
            crew.revive()
            crew.fit(Demand(running, waiting), clock.now)
            clock.now += 0.25
        return len(crew.workers)

    return SimpleNamespace(crew=crew, size_after=size_after)


def test_one_worker_is_enough_while_nothing_waits_for_long(laptop):
    assert laptop.size_after(60, running=1, waiting=0) == 1
    for _ in range(5):
        assert laptop.size_after(PATIENCE_SECONDS, running=1, waiting=1) == 1
        assert laptop.size_after(1, running=0, waiting=0) == 1


def test_no_worker_is_added_while_one_is_still_starting(laptop):
    assert laptop.size_after(60, running=0, waiting=30) == 1
    assert laptop.size_after(60, running=1, waiting=30) == 2


def test_a_rush_gets_workers_up_to_the_most(laptop):
    assert [laptop.size_after(2, running=busy, waiting=30) for busy in (1, 2, 3)] == [2, 3, 3]


def test_after_a_rush_the_oldest_worker_leaves_once_none_is_at_work(laptop):
    (oldest,) = laptop.crew.workers
    laptop.size_after(2, running=1, waiting=1)
    assert laptop.size_after(SPARE_SECONDS - 1, running=0, waiting=0) == 2
    assert laptop.size_after(60, running=1, waiting=0) == 2
    assert laptop.size_after(60, running=0, waiting=0) == 1
    assert (laptop.crew.leaving, oldest.ask_to_stop.call_count, oldest.kill.called) == ([oldest], 1, False)

    oldest.has_ended.return_value = True
    oldest.revive.reset_mock()
    laptop.size_after(1, running=0, waiting=0)
    assert (laptop.crew.leaving, oldest.revive.called) == ([], False)


def test_the_site_outlasts_a_worker_that_cannot_be_started(monkeypatch, caplog):
    dead, alive = (Mock(**{"process.poll.return_value": status}) for status in (1, None))
    monkeypatch.setattr(system, "Family", start := Mock(side_effect=[dead, alive, OSError("No memory"), alive]))
    monkeypatch.setattr(children, "RESTART_SECONDS", -1)
    monkeypatch.setattr(supervisor, "RESTART_SECONDS", -1)
    monkeypatch.setattr(supervisor, "demands", dict)
    monkeypatch.setattr(supervisor.Supervisor, "_beat", lambda self: None)
    monkeypatch.setattr(supervisor, "connection", SimpleNamespace(vendor="sqlite"))
    (site := supervisor.Supervisor()).start_workers()
    for _ in range(3):
        site.tend()
    assert (start.call_count, caplog.text.count("tried again: No memory")) == (4, 1)
