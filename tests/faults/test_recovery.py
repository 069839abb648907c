"""One afternoon is played three times from one backup: undisturbed, and then with faults on each back end."""

import os
import signal
import sqlite3
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import psutil
import psycopg
import pytest

from robots.engine import HOUSE_BOTS
from tablebots.jobs.worker import MOST_TRIES
from tests.faults.afternoon import PHOTOGRAPHED, Afternoon, set_the_scene
from tests.faults.trouble import CRASH, STALL, Saboteur, picture
from tests.fixtures.live import Site, alive, running_site
from tests.fixtures.servers import Postgres, Redis, wait_for

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    with running_site(folder) as site:
        scene = set_the_scene(site)
        site.manage("backup", "scene.zip")
        afternoon = Afternoon(site, scene)
        afternoon.start_tournament()
        outcome = afternoon.outcome()
    assert outcome["programs"] == [HOUSE_BOTS[name].to_json() for name in PHOTOGRAPHED]
    assert [len(outcome[table]) for table in ("open", "club", "placings", "matches")] == [10, 6, 6, 15]
    return SimpleNamespace(scene=scene, backup=folder / "scene.zip", outcome=outcome)


@pytest.fixture
def saboteur(tmp_path):
    return Saboteur(tmp_path)


@pytest.fixture
def restored_site(undisturbed, saboteur, tmp_path):
    with ExitStack() as stack:

        def start(**servers):
            running = {name: stack.enter_context(closing(server())) for name, server in servers.items()}
            site = Site(tmp_path, env=saboteur.env, **running)
            site.manage("restore", str(undisturbed.backup))
            stack.callback(site.stop)
            site.start()
            return site

        yield start


def kill(processes):
    assert processes
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    wait_for(lambda: not any(map(alive, processes)), what="the processes to die")


def not_ready(site):
    parts = site.get("/readyz").json()["parts"]
    return {part for part, finding in parts.items() if finding != "ok"}


def times_read(site, version):
    return site.log().count(f"read-photo {version['id']} took")


def test_nothing_is_lost_or_doubled_when_workers_redis_and_postgresql_fail(restored_site, undisturbed, saboteur):
    site = restored_site(postgres=Postgres, redis=Redis)
    afternoon = Afternoon(site, undisturbed.scene)
    saboteur.close_gate()
    afternoon.start_tournament()

    def next_round():
        played = afternoon.tournament()["rounds_played"]
        saboteur.held_worker()
        saboteur.let_one_through()
        wait_for(lambda: afternoon.tournament()["rounds_played"] == played + 1, what="the round to be kept")
        saboteur.held_worker()

    # Both workers are killed in mid-task. From then on, a photo keeps crashing the one that reads it.
    interrupted = afternoon.take_a_turn(STALL)
    saboteur.stalled_reader(), saboteur.held_worker()
    kill(site.children("worker"))
    saboteur.let_one_through()
    assert afternoon.tournament()["rounds_played"] == 0
    poison = afternoon.host.add_bot("Poison", photo=picture(trouble=CRASH))
    assert afternoon.players[1].wait_until_read(afternoon.take_a_turn())["status"] == "ok"
    assert afternoon.host.call("GET", f"versions/{poison['id']}/")["status"] == "reading"
    next_round()

    # Redis is killed, misses an upload, and comes back empty.
    site.redis.stop()
    unannounced = afternoon.take_a_turn()
    assert "broker" in not_ready(site)
    site.redis.start()
    assert afternoon.players[2].wait_until_read(unannounced)["status"] == "ok"
    next_round()

    # PostgreSQL crashes under a round that is written and not committed.
    site.postgres.stop()
    refused = afternoon.send_photo()
    assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
    assert "database" in not_ready(site)
    saboteur.let_one_through()
    site.postgres.start()
    afternoon.take_a_turn()

    # Only beat's sweep can bring that round back.
    afternoon.take_a_turn()
    assert afternoon.tournament()["rounds_played"] == 2
    saboteur.open_gate()

    assert afternoon.outcome() == undisturbed.outcome
    assert times_read(site, interrupted) == times_read(site, unannounced) == 1
    given_up = afternoon.host.wait_until_read(poison)
    assert (given_up["status"], given_up["problems"][0]["code"]) == ("rejected", "reader-failed")
    assert 1 <= saboteur.crashes() <= MOST_TRIES
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        assert database.execute("SELECT key FROM jobs_job WHERE state = 'failed'").fetchall() == [(poison["id"],)]
    wait_for(lambda: not not_ready(site), what="readiness")


def test_the_embedded_site_survives_sigkill_of_a_worker_and_then_of_everything(restored_site, undisturbed, saboteur):
    site = restored_site()
    afternoon = Afternoon(site, undisturbed.scene)

    first = afternoon.take_a_turn(STALL)
    os.kill(saboteur.stalled_reader(), signal.SIGKILL)
    assert afternoon.host.wait_until_read(first)["status"] == "ok"

    saboteur.stall_again()
    second = afternoon.take_a_turn(STALL)
    saboteur.stalled_reader()
    afternoon.take_a_turn()
    saboteur.close_gate()
    afternoon.start_tournament()
    saboteur.held_worker()
    kill([psutil.Process(site.process.pid), *site.children()])
    site.process.wait()
    saboteur.open_gate()
    site.start()

    assert afternoon.outcome() == undisturbed.outcome
    assert times_read(site, first) == times_read(site, second) == 1
    with closing(sqlite3.connect(site.data_dir / "tablebots.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("SELECT key FROM jobs_job WHERE state = 'failed'").fetchall() == []
