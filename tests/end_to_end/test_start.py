"""start.py and the launchers, with a toy in place of Tablebots and a folder in place of the package index.

test_manual.py starts the real one.
"""

import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import pytest

import start
from tests.needs import ROOT

pytestmark = pytest.mark.slow

BACKEND = """
import os, zipfile

def build_editable(folder, *_, **__):
    about = "Metadata-Version: 2.1\\nName: toy\\nVersion: 1\\n" + open("requirements").read()
    files = {"METADATA": about, "WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n", "RECORD": ""}
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("_tablebots.pth", os.getcwd())
        for name, text in files.items():
            wheel.writestr(f"toy-1.dist-info/{name}", text)
    return "toy-1-py3-none-any.whl"
"""
PROJECT = f"""
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
[project]
name = "toy"
version = "1"
requires-python = ">=3.{sys.version_info.minor},<3.{sys.version_info.minor + 1}"
"""


@pytest.fixture
def toy(tmp_path):
    """Its .venv borrows our pip, which saves the seconds that installing one takes."""
    folder = tmp_path / "Zoë's robots & co"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / ".venv"], check=True)
    (next(folder.glob(".venv/lib/*/site-packages")) / "pip").symlink_to(Path(find_spec("pip").origin).parent)
    for name in ("start.py", "run-on-mac.command"):
        shutil.copy(ROOT / name, folder)
    site = "import os, sys; print('Serving', sys.argv[1:], os.environ['TABLEBOTS_DATA_DIR'])"
    files = {"backend.py": BACKEND, "pyproject.toml": PROJECT, "tablebots.py": site}
    for name, text in {**files, "constraints.txt": "", "requirements": ""}.items():
        (folder / name).write_text(text)
    return folder


def double_click(folder, *options, **env):
    own = {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "TABLEBOTS_"))}
    own |= {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder.parent), **env}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen([folder / "run-on-mac.command", *options], cwd="/", env=own, **streams)


def outcome(process):
    output = process.communicate()[0]
    assert "Traceback" not in output
    return process.returncode, output


def test_it_installs_once_waits_for_another_window_and_can_be_moved(toy):
    status, output = outcome(double_click(toy, "--port=0"))
    assert status == 0, output
    assert output.index("Installing") < output.index("Unpacking") < output.index("Serving")
    assert f"Serving ['serve', '--open', '--port=0'] {toy / 'data'}" in output

    with closing(sqlite3.connect(toy / ".start.lock", isolation_level=None)) as first_window:
        first_window.execute("BEGIN EXCLUSIVE")
        second = double_click(toy)
        assert "Another window" in second.stdout.readline()
    assert outcome(second)[1].startswith("Serving")

    moved = toy.rename(toy.with_name("moved"))
    assert outcome(double_click(moved, "manage", "demo")) == (0, f"Serving ['manage', 'demo'] {moved / 'data'}\n")
    assert next(moved.glob(".venv/lib/*/site-packages/*.pth")).read_bytes().isascii()
    (moved / "constraints.txt").write_text("# An upgrade")
    assert "Installing" in outcome(double_click(moved))[1]


def test_a_part_with_no_wheel_is_never_built_and_no_network_is_told_from_it(toy, tmp_path):
    (tmp_path / "setup.py").write_text(f"open({str(tmp_path / 'built')!r}, 'w')")
    with tarfile.open(tmp_path / "gadget-1.tar.gz", "w:gz") as source:
        source.add(tmp_path / "setup.py", "gadget-1/setup.py")
    (toy / "requirements").write_text("Requires-Dist: gadget\n")
    status, output = outcome(double_click(toy))
    assert (status, "isn't made for this computer" in output) == (1, True), output
    assert "No matching distribution found for gadget" in (toy / ".venv/install.log").read_text()
    assert not (tmp_path / "built").exists()

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        index = {"PIP_INDEX_URL": f"http://127.0.0.1:{closed.getsockname()[1]}/", "NO_PROXY": "*"}
        status, output = outcome(double_click(toy, PIP_NO_INDEX="0", PIP_RETRIES="1", **index))
    assert (status, "PyPI can't be reached" in output) == (1, True), output


def pretend(folder, name, version, maker="cpython", is_64_bit=True, platform="win-amd64", is_free_threaded=False):
    (program := folder / name).write_text(
        f"#!/bin/sh\necho '{json.dumps([version, maker, is_64_bit, platform, is_free_threaded])}'\n"
    )
    program.chmod(0o700)
    return str(program)


MINORS = start.supported_minors()


@pytest.mark.parametrize(
    ("python", "words"),
    [
        ({"version": [3, MINORS.start - 1]}, "too old"),
        ({"version": [3, MINORS.stop]}, "too new"),
        ({"is_64_bit": False}, '"64-bit"'),
        ({"platform": "win-arm64"}, '"64-bit"'),
        ({"maker": "pypy"}, "the ordinary one"),
        ({"is_free_threaded": True}, "the ordinary one"),
    ],
)
def test_an_unsuitable_python_is_explained_or_passed_over_for_another(tmp_path, monkeypatch, python, words):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(start, "MAC_FOLDERS", ())
    monkeypatch.setattr(sys, "executable", pretend(tmp_path, "python3", **{"version": [3, MINORS.start], **python}))
    with pytest.raises(start.CannotStartError, match=rf"{words}.*\nInstall Python 3\.{MINORS[-1]} from"):
        start.suitable_python()
    pretend(tmp_path, f"python3.{MINORS.start}", [3, MINORS.start])
    assert start.suitable_python() == [f"python3.{MINORS.start}"]


@pytest.mark.skipif(sys.platform == "darwin", reason="the launcher would find this Mac's Python")
def test_the_macs_launcher_says_which_python_to_get(tmp_path):
    for name in ("start.py", "run-on-mac.command"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    status, output = outcome(double_click(tmp_path, PATH=str(tmp_path)))
    assert status == 1
    assert f"Install Python 3.{MINORS[-1]} " in output
    (tmp_path / "start.py").unlink()
    assert "must stay in the Tablebots folder" in outcome(double_click(tmp_path))[1]


def test_the_launchers_survive_a_checkout_on_any_system():
    listed = subprocess.check_output(["git", "ls-files", "--stage", "--eol", "run-on-*"], cwd=ROOT, text=True)
    mac, windows = (line.split() for line in listed.splitlines())
    assert {"100755", "eol=lf", "run-on-mac.command"} < set(mac)
    assert {"eol=crlf", "run-on-windows.bat"} < set(windows)
    assert (ROOT / "run-on-windows.bat").read_bytes().isascii()  # cmd.exe reads it in the console's code page.
