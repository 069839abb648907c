import re
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing

import cv2
import httpx
import numpy as np
import pytest

from tablebots.site.serving.supervisor import web_processes
from tests.fixtures.adapters import NUMBER, Adapters
from tests.fixtures.live import TABLEBOTS, Site, alive, running_site
from tests.fixtures.servers import wait_for

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    (folder / "robots.py").write_text("raise SystemExit('A file of the user was imported.')")
    return folder


@pytest.fixture
def start(folder):
    sites = []

    def start(*arguments, **options):
        (folder / "log").write_text("")
        sites.append(site := Site(folder, arguments=arguments, **options))
        site.start()
        return site

    yield start
    for site in sites:
        site.stop()


def whole_family(site):
    """Wait until both workers answer beat. Asking /readyz too early would leave a line in the log."""
    with closing(sqlite3.connect(site.data_dir / "tablebots.sqlite3", timeout=30)) as database:
        with database:
            database.execute("DELETE FROM jobs_pulse")
        wait_for(lambda: len(database.execute("SELECT * FROM jobs_pulse").fetchall()) == 2, what="the workers")
    return site.children()


def refusal(folder, *arguments, **env):
    environment = Site(folder, env=env).env
    done = subprocess.run([TABLEBOTS, *arguments], env=environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def scan(terminal_text):
    """Read the QR code as a phone would. Each character is two squares, one above the other."""
    halves = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}
    lines = [line for line in terminal_text.splitlines() if "█" in line]
    squares = np.array([[halves[mark][half] for mark in line] for line in lines for half in (0, 1)], np.uint8)
    return cv2.QRCodeDetector().detectAndDecode(np.pad(squares.repeat(8, 0).repeat(8, 1), 32, constant_values=255))[0]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_or_sigterm_stops_every_child_quietly(start, stop):
    site = start()
    family = whole_family(site)
    site.process.send_signal(stop)
    site.process.send_signal(stop)
    assert site.process.wait(60) == 0
    wait_for(lambda: not any(map(alive, family)), seconds=10, what="the children to end")
    running, hosts_page, stopping = site.log().splitlines()
    assert (running, stopping) == (f"Tablebots is running at {site.url}/", "Press Ctrl-C to stop.")
    assert f"{site.url}/host/" in hosts_page


def test_a_child_that_dies_is_replaced_and_all_die_with_the_site(start):
    site = start()
    whole_family(site)
    (reader,) = site.children("photos")
    reader.kill()
    wait_for(lambda: site.children("photos") not in ([], [reader]), what="a new worker")
    family = site.children()
    site.process.kill()
    wait_for(lambda: not any(map(alive, family)), seconds=30, what="the children to end")


def test_with_host_the_address_comes_as_a_qr_code_and_any_name_is_served(start, folder):
    env = {"TABLEBOTS_QUOTAS": "bot=5", **Adapters(folder, wifi=NUMBER).env}
    site = start("--host", "0.0.0.0", "--no-workers", env=env)
    wait_for(lambda: "Ctrl-C" in site.log())
    address = re.search(r"http://[\d.]+:\d+/", site.log())[0]
    assert address == f"http://{NUMBER}:{site.port}/"
    assert scan(site.log()) == address
    assert httpx.get(site.url, headers={"Host": "laptop.local"}, trust_env=False).status_code == 200
    assert site.children() == []
    assert 'Did you mean "bots"?' in site.log()
    assert (site.data_dir / "secret-key").stat().st_mode & 0o077 == 0


def test_a_taken_port_is_one_line(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is already in use" in refusal(folder, "serve", "--port", str(port))


def test_a_data_folder_that_cannot_be_used_is_one_line(folder):
    assert "data folder" in refusal(folder, "serve", "--port=0", "--data-dir", str(folder / "robots.py"))


def test_a_damaged_database_is_one_line(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/tablebots.sqlite3").write_text("not a database at all" * 100)
    assert "can't use the database" in refusal(tmp_path, "serve", "--port=0")


def test_a_command_that_finds_no_site_says_where_to_point_it(tmp_path):
    assert "TABLEBOTS_DATA_DIR" in refusal(tmp_path, "manage", "rebuild_standings")


def test_a_database_that_is_down_is_one_line(folder):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://tablebots:hush@127.0.0.1:{closed.getsockname()[1]}/tablebots"
        message = refusal(folder, "serve", "--port=0", DATABASE_URL=url)
    assert "can't use the database" in message
    assert "hush" not in message


@pytest.mark.parametrize("command", [["serve", "--port=0"], ["manage", "migrate"]])
def test_a_wrong_setting_is_one_line_that_names_it(folder, command):
    assert "TABLEBOTS_TIME_ZONE" in refusal(folder, *command, TABLEBOTS_TIME_ZONE="Narnia")


def test_on_postgresql_further_web_processes_share_the_port_and_stop_with_the_site(tmp_path):
    with running_site(tmp_path, "production", arguments=["--no-workers"]) as site:
        more = site.children("tablebots.site.serving.web")
        assert len(more) == web_processes() - 1
        site.process.send_signal(signal.SIGSTOP)
        try:
            assert httpx.get(f"{site.url}/leagues/open/", trust_env=False, timeout=120).status_code == 200
        finally:
            site.process.send_signal(signal.SIGCONT)
    assert not any(map(alive, more))
    assert "Traceback" not in site.log()
