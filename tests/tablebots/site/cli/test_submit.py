"""`tablebots submit`, against a real site."""

import json
import shutil
import subprocess
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from robots.engine import trial
from tests.fixtures.live import TABLEBOTS
from tests.fixtures.photos import SAMPLE
from tests.robots.engine.guard_recipes import CLIMBER, LOOKOUT, PATROL

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _no_settings_of_the_machines(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    for name in "TABLEBOTS_SITE", "TABLEBOTS_TOKEN":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def player(site):
    with closing(site.register()) as player:
        yield player


@pytest.fixture
def submit(run, site, player, monkeypatch):
    monkeypatch.setenv("TABLEBOTS_TOKEN", token_of(player))
    return lambda *arguments: run("submit", "--site", site.url, *arguments)


def token_of(player):
    return player.headers["Authorization"].split()[1]


def versions_of(player):
    bots = player.call("GET", "bots/")["results"]
    return {bot["name"]: player.call("GET", f"bots/{bot['id']}/versions/")["results"] for bot in bots}


def failure(result):
    status, output, errors = result
    assert (status, output, errors.count("\n")) == (1, "", 1)
    return errors


def test_it_uploads_enters_the_summit_and_prints_the_rank_and_a_second_run_changes_nothing(submit, site, player):
    Path("Mountain  Goat.txt").write_text(CLIMBER.to_text())
    env = {name: value for name, value in site.env.items() if not name.startswith("TABLEBOTS_")} | {"no_proxy": "*"}
    command = [TABLEBOTS, "submit", "Mountain  Goat.txt", "--site", f"{site.url}/", "--token", token_of(player)]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    said, url = done.stdout.splitlines()
    rows = player.settled_standings("summit")
    [row] = [row for row in rows if row["player_name"] == player.name]
    figures = f"Score: {row['score']:.1%}. Trial: {row['trial']:.1%}."
    assert said.startswith(f"Mountain Goat, version 1: rank {row['rank']} of {len(rows)} in The Summit. {figures}")
    assert ("holds a seat" in said) == row["leader"]
    assert "Mountain Goat" in site.get(url.removeprefix(site.url)).text

    before = versions_of(player), player.call("GET", f"entries/{row['entry']}/")
    assert submit("Mountain  Goat.txt") == (0, done.stdout, "")
    assert (versions_of(player), player.call("GET", f"entries/{row['entry']}/")) == before

    Path("other.json").write_text(json.dumps(PATROL.to_json()))
    entry = json.loads(submit("other.json", "--name", "mountain goat", "--json")[1])
    assert (entry["id"], entry["version_number"], entry["trial"]) == (row["entry"], 2, trial(PATROL))
    assert [(each["source"], each["via"]) for each in versions_of(player)["Mountain Goat"]] == [("text", "api")] * 2


def test_a_photo_is_sent_as_a_photo_once_and_a_full_league_says_how_to_make_room(submit, player):
    slug = player.call("POST", "leagues/", {"name": "Shed", "visibility": "private"})["slug"]
    shutil.copy(SAMPLE.path, "snap.jpg")
    for _run in range(2):
        assert submit("snap.jpg", "--league", slug)[1].startswith("snap, version 1: rank 1 of 1 in Shed.\n")
    [version] = versions_of(player)["snap"]
    assert (version["source"], version["program"]) == ("photo", SAMPLE.program.to_json())

    Path("spin.txt").write_text(LOOKOUT.to_text())
    assert "Or add --replacing with one of: snap." in failure(submit("spin.txt", "--league", slug))
    for _run in range(2):
        assert submit("spin.txt", "--league", slug, "--replacing", "Snap")[0] == 0
    assert [row["bot_name"] for row in player.settled_standings(slug)] == ["spin"]
    assert f"Yours are: {slug}." in failure(submit("spin.txt", "--league", "../bots"))


def test_each_refusal_names_its_cause_and_only_a_refused_entry_leaves_anything(submit, site, player):
    Path("broken.txt").write_text("enemy\n")
    assert "broken.txt: " in failure(submit("broken.txt"))
    assert 'no league "nowhere"' in failure(submit("dodger", "--league", "nowhere"))
    assert "name: Ensure this field has no more than 60" in failure(submit("dodger", "--name", "x" * 61))
    assert "doesn't accept this token" in failure(submit("dodger", "--token", "stale"))
    assert "That is not a token" in failure(submit("dodger", "--token", "säme\nthing"))
    assert f"Make one at {site.url}/account/tokens/." in failure(submit("dodger", "--token", " "))
    assert site.get("/account/tokens/").is_redirect
    assert "doesn't answer like a Tablebots site" in failure(submit("dodger", "--site", f"{site.url}/rules"))
    assert versions_of(player) == {}
    assert "uploaded, but not entered. This bot fights just like champion" in failure(submit("champion"))


@pytest.mark.parametrize("address", ["localhost:8000", "ftp://127.0.0.1", "http://", "http://127.0.0.1:port", " "])
def test_what_is_no_address_is_refused(run, address):
    assert "is not a site's address" in failure(run("submit", "dodger", "--site", address, "--token", "x"))


@pytest.mark.parametrize(
    ("status", "cause"), [(200, "doesn't answer like"), (301, "sends us on to /moved."), (502, "in trouble (HTTP 502)")]
)
def test_another_kind_of_server_or_none_is_named_as_the_cause(run, status, cause):
    asked = []

    class Other(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response_only(status)
            self.send_header("Location", f"/moved{self.path}")
            self.end_headers()
            self.wfile.write(b"<html>")

    with HTTPServer(("127.0.0.1", 0), Other) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        command = "submit", "dodger", "--site", f"http://127.0.0.1:{server.server_port}", "--token", "x"
        assert cause in failure(run(*command))
    assert len(asked) == 1
    assert "can't be reached" in failure(run(*command))
