import logging
import socket
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from tablebots.jobs import worker
from tablebots.jobs.models import Pulse, Queue
from tablebots.site import data_folder
from tests.fixtures.cast import pages


@pytest.fixture(autouse=True)
def _workers_running(db, monkeypatch):
    monkeypatch.setattr(data_folder, "LEAST_FREE_BYTES", 1)
    for queue in Queue:
        worker.note_pulse(queue)


def failing():
    response = pages().get("/readyz")
    parts = [part for part, finding in response.json()["parts"].items() if finding != "ok"]
    assert (response.status_code, response.json()["ready"]) == ((503, False) if parts else (200, True))
    return parts


def test_a_working_site_is_ready():
    assert failing() == []
    call_command("ready")


def test_a_silent_worker_is_named():
    Pulse.objects.filter(queue=Queue.PHOTOS).update(seen_at=timezone.now() - timedelta(minutes=1))
    assert failing() == ["photo-worker"]
    call_command("ready", "--only=match-worker")
    with pytest.raises(CommandError, match="Not ready: photo-worker"):
        call_command("ready")


def test_a_broker_that_is_down_is_named(settings):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.CELERY_BROKER_URL = f"redis://127.0.0.1:{closed.getsockname()[1]}/0"
        assert failing() == ["broker"]


def test_a_disk_is_named_before_it_is_full(monkeypatch):
    monkeypatch.setattr(data_folder, "LEAST_FREE_BYTES", 2**70)
    assert failing() == ["disk"]


def test_the_request_log_names_the_route_and_keeps_secrets_out(caplog):
    with caplog.at_level(logging.INFO, "tablebots.requests"):
        pages().get("/api/v1/versions/5f0c8a52-0000-4000-8000-00000000c0de/?code=c0de")
        pages().get("/no/such/c0de")
        pages().get("/healthz")
    known, unknown = [record.getMessage() for record in caplog.records if record.name == "tablebots.requests"]
    assert known.startswith("GET /api/v1/versions/<")
    assert " 404 in " in unknown
    assert "c0de" not in known + unknown
