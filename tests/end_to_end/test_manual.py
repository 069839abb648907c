"""The manual's commands and examples work as they are printed, and its links lead somewhere."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest

from robots.engine import Program
from tests.fixtures.live import alive
from tests.fixtures.photos import SAMPLE
from tests.fixtures.servers import free_port, wait_for
from tests.needs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)


def shell(script, folder, **env):
    done = subprocess.run(["bash", "-e", "-c", script], cwd=folder, env={**os.environ, **env}, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings_that_exist(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


@pytest.mark.parametrize(("folder", "limit"), [("docs/guide", 12_000), ("docs", 10_000)], ids=["users", "developers"])
def test_the_manual_stays_short_enough_to_read(folder, limit):
    words = {page.name: len(page.read_text(encoding="utf-8").split()) for page in (ROOT / folder).glob("*.md")}
    assert 0 < sum(words.values()) < limit, f"Rewrite rather than append. By `wc -w`: {words}"


def test_measured_memory_stands_on_one_page():
    def has_a_figure(paragraph):
        return re.search(r"\b([Pp]eak|resident|PSS)\b", paragraph) and re.search(r"\d [MG]B", paragraph)

    measuring = [page.name for page in PAGES if any(map(has_a_figure, page.read_text("utf-8").split("\n\n")))]
    assert measuring == ["performance.md"]


def test_the_typed_program_is_valid():
    [text] = examples("docs/guide/playing.md", "text")
    assert Program.from_text(text).size == 5


@pytest.mark.slow
def test_the_readmes_commands_work_in_a_fresh_clone(tmp_path):
    run, test, commands = examples("README.md", "sh")
    assert test.strip() in (ROOT / ".ci/run").read_text().splitlines()
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")[:-1]
    for name in tracked:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)

    port, log = free_port(), tmp_path / "log"
    url = f"http://127.0.0.1:{port}"
    outer = ("MAKE", "MFLAGS", "TABLEBOTS_", "DJANGO_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(outer)}
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), env["PATH"]])
    env["PIP_COMPILE"] = "false"  # Python then compiles the modules that are used, which are a small part.
    with log.open("w") as out:
        command = [*run.split(), f"--port={port}", "--no-open"]
        site = subprocess.Popen(command, cwd=tmp_path, env=env, stdout=out, stderr=out, start_new_session=True)
    try:
        wait_for(lambda: url in log.read_text() or site.poll() is not None, seconds=900, what="the first start")
        assert site.poll() is None, log.read_text()
        family = psutil.Process(site.pid).children(recursive=True)
        assert "Unpacking" in log.read_text()
        assert (tmp_path / "data/secret-key").exists()
        assert "wall-walker" in httpx.get(f"{url}/leagues/open/", trust_env=False, timeout=60).text

        shutil.copy(SAMPLE.path, tmp_path / "bot.jpg")
        [script] = examples("docs/api.md", "sh")
        assert '"bot_name":"Bolt"' in shell(script, tmp_path, SITE=url, NO_PROXY="*").rpartition('"results"')[2]
    finally:
        if site.poll() is None:
            os.killpg(site.pid, signal.SIGINT)  # As Ctrl-C does.
        site.wait()
    wait_for(lambda: not any(map(alive, family)), what="the children to stop")

    assert "52.77" in shell(commands, tmp_path)
    [python] = examples("README.md", "python")
    assert subprocess.check_output([sys.executable, "-c", python], text=True).endswith(" True\n")
