"""Start Tablebots with `python3 start.py`, or `py start.py` on Windows. Any options go to `tablebots serve`.

`start.py manage …` runs `tablebots manage …` on the same site.

The launchers and `make run` all come here. The first run installs into .venv, beside this file. It needs only the
standard library, and runs on Pythons back to 3.7, so that it can find a better one or say which to get.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
STAMP, LOG = ENVIRONMENT / ".runnable", ENVIRONMENT / "install.log"
DOT_SECONDS = 2
DOWNLOADS = "https://www.python.org/downloads/"
MAC_FOLDERS = ("/Library/Frameworks/Python.framework/Versions/3.{}/bin", "/opt/homebrew/bin", "/usr/local/bin")
PROBE = (
    "import json, sys, sysconfig; print(json.dumps([sys.version_info[:2], sys.implementation.name, sys.maxsize > 2**32,"
    " sysconfig.get_platform(), bool(sysconfig.get_config_var('Py_GIL_DISABLED'))]))"
)
# What pip said, and what that means. With no network it also finds no wheel, so the order matters.
CAUSES = {
    r"No space left|Errno 28|WinError 112": "The disk is full. Tablebots needs about 1 GB.",
    r"Long Path|WinError 206": "This folder's path is too long for Windows. Move it to C:\\Tablebots.",
    r"Errno 13|WinError (5|32)\b": "A file is in use or protected. Close any other Tablebots window.",
    r"Retrying \(|ConnectionError|ProxyError|SSLError|timed out|HTTP error|Could not fetch URL": (
        "The first start needs the internet, and PyPI can't be reached. A school's network may block it: try at "
        "home, or on a phone's hotspot. After that, Tablebots works with no internet."
    ),
    r"No matching distribution|ResolutionImpossible": (
        "One of its parts isn't made for this computer. README.md lists the systems that Tablebots runs on."
    ),
}


class CannotStartError(Exception):
    """Its message is for someone who has never used a terminal."""


def supported_minors() -> range:
    """The N of each Python 3.N that pyproject.toml allows. Pythons before 3.11 can't parse TOML."""
    found = re.search(r'(?m)^requires-python = ">=3\.(\d+),<3\.(\d+)"', (ROOT / "pyproject.toml").read_text("utf-8"))
    if not found:
        raise CannotStartError("pyproject.toml is damaged. Download Tablebots again.")
    return range(int(found[1]), int(found[2]))


def fault_of(python: list[str]) -> str:
    """Why this Python won't do, if it won't."""
    try:
        answer = subprocess.run([*python, "-I", "-c", PROBE], capture_output=True, stdin=subprocess.DEVNULL).stdout
        (major, minor), maker, is_64_bit, platform, is_free_threaded = json.loads(answer)
    except (OSError, ValueError):
        return "This computer's Python doesn't run."
    if major != 3 or minor not in supported_minors():
        age = "old" if (major, minor) < (3, supported_minors().start) else "new"
        return f"This computer has Python {major}.{minor}, which is too {age} for Tablebots."
    if not is_64_bit or platform == "win-arm64":
        return 'This computer\'s Python is a 32-bit or ARM64 one. Tablebots needs the one marked "64-bit".'
    if maker != "cpython" or is_free_threaded:
        return "This computer's Python is a special kind. Tablebots needs the ordinary one."
    return ""


def other_pythons() -> Iterator[list[str]]:
    for minor in reversed(supported_minors()):
        if os.name == "nt":
            yield ["py", f"-3.{minor}-64"]
        yield [f"python3.{minor}"]
        if sys.platform == "darwin":  # A double click may not have these on its PATH.
            yield from ([f"{folder.format(minor)}/python3.{minor}"] for folder in MAC_FOLDERS)


def suitable_python() -> list[str]:
    fault = fault_of([sys.executable])
    python = next((other for other in other_pythons() if not fault_of(other)), None) if fault else [sys.executable]
    if not python:
        oldest, newest = supported_minors()[0], supported_minors()[-1]
        advice = (
            f"Install Python 3.{newest} from {DOWNLOADS} and start again. Any from 3.{oldest} to 3.{newest} will do"
        )
        raise CannotStartError(f"{fault}\n{advice}, and the one that you have can stay.")
    return python


def say(text: str) -> None:
    print(f"\n{text}", end="", flush=True)


def run_step(command: list[str], *, told: dict[str, str] | None = None) -> str | None:
    """Run it behind a line of dots, and word the lines that match `told`. If it fails, return all that it printed."""
    done, lines = threading.Event(), []

    def tick() -> None:
        while not done.wait(DOT_SECONDS):
            print(".", end="", flush=True)

    threading.Thread(target=tick, daemon=True).start()
    env = {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
    try:
        with subprocess.Popen(
            command, cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            for raw in process.stdout or ():
                lines.append(raw.decode("utf-8", "replace").rstrip())
                for pattern, words in (told or {}).items():
                    found = re.search(pattern, lines[-1])
                    if found:
                        say(found.expand(words))
    finally:
        done.set()
    return "\n".join(lines) if process.returncode else None


def make_environment() -> None:
    """Also when the one that is there has lost its Python. It holds nothing of the site's."""
    if fault_of([PYTHON]):
        python = suitable_python()
        say("Making a place for Tablebots' parts")
        failure = run_step([*python, "-m", "venv", "--clear", str(ENVIRONMENT)])
        print()
        if failure is not None:
            shutil.rmtree(ENVIRONMENT, ignore_errors=True)
            hint = "On Debian or Ubuntu, install python3-venv first. " if sys.platform == "linux" else ""
            raise CannotStartError(f"Python couldn't make {ENVIRONMENT}. {hint}It said:\n{failure}")


def stamp_of_sources() -> str:
    sources = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    return hashlib.sha256(b"".join(sources)).hexdigest()


def install() -> None:
    """Again after an upgrade or a failure."""
    stamp = stamp_of_sources()
    if STAMP.exists() and STAMP.read_text("ascii") == stamp:
        return
    STAMP.write_text("", "ascii")
    say("Installing Tablebots. This happens once, needs the internet, and takes a few minutes")
    if run_step([PYTHON, "-c", "import pip"]) is not None:  # The last try was cut short.
        run_step([PYTHON, "-m", "ensurepip"])
    command = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-input", "--progress-bar", "off"]
    command += ["--only-binary", ":all:", "--constraint", "constraints.txt", "--editable", "."]
    told = {
        r"^Collecting ([\w.-]+)": r"  Finding \1",
        r"Downloading (?:\S*/)?(\w+)-\S+\.whl (\(\S+ MB\))": r"  Fetching \1 \2",
        r"^Installing collected packages": "Unpacking",
    }
    failure = run_step(command, told=told)
    print()
    if failure is not None:
        LOG.write_text(failure, "utf-8")
        cause = next((words for sign, words in CAUSES.items() if re.search(sign, failure)), "Try once more.")
        raise CannotStartError(f"Tablebots couldn't be installed. {cause}\nThe details are in {LOG}")
    make_paths_relative()
    STAMP.write_text(stamp, "ascii")
    print("Installed. The first start is slower than later ones.", flush=True)


def make_paths_relative() -> None:
    """Then this folder can be moved. And on Windows, older Pythons misread a path with a name such as Zoë in it."""
    for packages in ("Lib/site-packages", "lib/*/site-packages"):
        for file in ENVIRONMENT.glob(f"{packages}/*tablebots.pth"):
            folders = [file.parent / line for line in file.read_text("utf-8").splitlines()]
            file.write_text("".join(f"{os.path.relpath(folder, file.parent)}\n" for folder in folders), "utf-8")


@contextmanager
def own_turn() -> Iterator[None]:
    """A second double click waits for the first to install. SQLite has the standard library's one portable lock."""
    with closing(sqlite3.connect(str(ROOT / ".start.lock"), timeout=DOT_SECONDS)) as lock:
        lock.isolation_level, has_said = None, False
        while not lock.in_transaction:
            try:
                lock.execute("PRAGMA journal_mode=MEMORY")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if "locked" not in str(error):
                    raise
                if not has_said:
                    print("Another window is installing Tablebots. Waiting for it.", flush=True)
                has_said = True
        yield


def run(options: list[str]) -> int:
    arguments = options if options[:1] == ["manage"] else ["serve", "--open", *options]
    command = [PYTHON, "-P", "-m", "tablebots", *arguments]
    os.environ["TABLEBOTS_DATA_DIR"] = os.environ.get("TABLEBOTS_DATA_DIR") or str(ROOT / "data")
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. The site gets Ctrl-C too, and this must outlast its tidying.
    signal.signal(signal.SIGINT, lambda *_signal: None)
    return subprocess.call(command)


def main(options: list[str]) -> int:
    try:
        with own_turn():
            make_environment()
            if options == ["--only-environment"]:  # For `make setup`, which fills it in its own way.
                return 0
            install()
    except CannotStartError as error:
        print(f"\n{error}", file=sys.stderr)
    except (OSError, sqlite3.Error) as error:
        advice = "Copy the whole folder to a place of your own on this computer's disk, and start it there."
        print(f"\nTablebots can't work in {ROOT} ({error}).\n{advice}", file=sys.stderr)
    except KeyboardInterrupt:
        print("\nStopped. The next start carries on from here.", file=sys.stderr)
    else:
        return run(options)
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
