"""The embedded site on a Windows Python, from the built wheel."""

import io
import json
import os
import shutil
import subprocess
import zipfile
from contextlib import closing

import pytest
from PIL import Image

import start
from robots.engine import HOUSE_BOTS
from tests.faults.trouble import STALL, Saboteur, picture
from tests.fixtures.live import TABLEBOTS
from tests.fixtures.photos import SAMPLE
from tests.fixtures.servers import wait_for
from tests.fixtures.wine import WindowsSite, Wine, windows_path
from tests.needs import ROOT

pytestmark = pytest.mark.slow

PAGES = {
    "/": "text/html",
    "/leagues/open/": "text/html",
    "/missions/": "text/html",
    "/party/": "text/html",
    "/static/site/site.css": "text/css",
    "/static/site/network.js": "text/javascript",
    "/deck/a4.pdf": "application/pdf",
}


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    with closing(Wine(folder)) as wine:
        wine.install("pytest")
        yield wine
    shutil.rmtree(folder, ignore_errors=True)  # Over a gigabyte.


def as_pdf(jpeg):
    pdf = io.BytesIO()
    Image.open(io.BytesIO(jpeg)).save(pdf, "PDF", quality=90)
    return pdf.getvalue()


def table(player):
    return {(row["rank"], row["bot_name"], row["score"]) for row in player.settled_standings()}


def table_on_linux(programs, folder):
    for name, program in programs.items():
        (folder / f"{name}.txt").write_text(program.to_text())
    command = [TABLEBOTS, "rank", "--json", *HOUSE_BOTS, *(folder / f"{name}.txt" for name in programs)]
    return {(row["rank"], row["name"], row["score"]) for row in json.loads(subprocess.check_output(command))}


def hold_a_tournament(player, *versions):
    slug = player.call("POST", "leagues/", {"name": "Club", "visibility": "public", "entries_per_player": 2})["slug"]
    for version in versions:
        player.enter(version, slug)
    plan = {"name": "Cup", "format": "round-robin", "starts_at": "2900-01-01T00:00:00Z"}
    path = f"tournaments/{player.call('POST', f'leagues/{slug}/tournaments/', plan)['id']}/"
    player.call("POST", f"{path}start/")
    wait_for(lambda: player.call("GET", path)["status"] == "finished", seconds=240, what="the tournament")
    return player.call("GET", path)["placings"]


def test_windows_does_the_main_job_and_leaves_no_process_behind(wine, tmp_path):
    (folder := tmp_path / "Zoë's 教室").mkdir()
    saboteur = Saboteur(folder)
    paths = {name: windows_path(saboteur.env[name]) for name in ("PYTHONPATH", "SABOTEUR_FOLDER")}
    site = WindowsSite(wine, folder, env=paths)
    site.start()
    player = site.register("Łucja")

    # A worker is killed in the middle of a photo, whose lease runs out while the rest goes on.
    interrupted = player.add_bot("Interrupted", photo=picture("duelist", STALL))
    saboteur.stalled_reader()
    for reader in site.children("photos"):  # A slow machine may have started a second.
        reader.kill()

    for path, kind in PAGES.items():
        page = player.get(site.url + path, follow_redirects=True)
        assert (page.status_code, page.headers["Content-Type"].partition(";")[0]) == (200, kind), path
    photo = player.wait_until_read(player.add_bot("Żółw", photo=SAMPLE.path.read_bytes()))
    assert photo["program"] == SAMPLE.program.to_json()
    scan = player.wait_until_read(player.add_bot("Scan", photo=as_pdf(picture("dodger"))))
    assert scan["program"] == HOUSE_BOTS["dodger"].to_json()
    player.enter(photo)
    standings = table(player)
    assert standings == table_on_linux({"Żółw": SAMPLE.program}, tmp_path)
    rival = player.add_bot("Idler", program="rest")
    assert {row["bot_name"] for row in hold_a_tournament(player, photo, rival)} == {"Żółw", "Idler"}
    assert player.wait_until_read(interrupted)["program"] == HOUSE_BOTS["duelist"].to_json()
    wait_for(lambda: not list((site.data_dir / "photos/uploads").iterdir()), what="the raw uploads to be deleted")
    wait_for(lambda: site.get("/readyz").is_success, what="readiness")

    site.manage("backup", "club.zip")
    with zipfile.ZipFile(folder / "club.zip") as backup:
        assert backup.testzip() is None
        assert len([name for name in backup.namelist() if name.startswith("photos/copies/")]) == 6

    assert site.stop() == 0
    wait_for(lambda: not wine.processes(), what="every process to end")
    assert "Traceback" not in site.log(), site.log()

    # It carries on after a second start, and is then killed outright.
    site.start()
    with site.visitor() as visitor:
        assert table(visitor) == standings
    wait_for(lambda: site.children("photos") and site.children("matches"), what="the workers")
    [parent] = site.children("serve")
    parent.kill()
    wait_for(lambda: not wine.processes(), what="every process to end")
    site.process.wait(120)


def test_what_differs_by_system_does_the_same_on_windows(wine):
    (folder := wine.folder / "tests").mkdir()
    for name in ("tablebots/test_system.py", "tablebots/jobs/test_transport.py"):
        shutil.copy(ROOT / "tests" / name, folder)
    assert " passed" in wine.python("-m", "pytest", "-q", "--assert=plain", "-o", "markers=slow", "tests")


def test_the_launcher_says_which_python_to_get_or_runs_what_is_installed(wine, tmp_path):
    (folder := tmp_path / "Zoë's robots (1)").mkdir()

    def double_click(*options):
        command = [wine.wine, "cmd", "/c", "run-on-windows.bat", *options]
        streams = {"input": "\n", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
        done = subprocess.run(command, cwd=folder, env=os.environ | wine.env, timeout=600, **streams)
        return f"{done.stdout} Status {done.returncode}"

    shutil.copy(ROOT / "run-on-windows.bat", folder)
    assert "Extract All" in double_click()
    for name in ("start.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    said = double_click()
    assert f"Install Python 3.{start.supported_minors()[-1]}," in said
    assert said.endswith("Status 1")

    (folder / ".venv").symlink_to(wine.scripts.parent)
    (folder / ".venv" / start.STAMP.name).write_text(start.stamp_of_sources())
    said = double_click("--help")
    assert "--no-open" in said
    assert said.endswith("Status 0")
