import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest
from django.utils import translation

from robots import languages
from robots.messages import Message, message_in
from tablebots.kit.wording import say
from tests.fixtures.servers import Postgres
from tests.needs import ROOT
from tests.upgrades.stored import DATABASE, READERS, RELEASES, VERSION, environment

STORED = sorted(RELEASES.iterdir())
ADDITIONS = RELEASES.with_name("additions")


def differences(expected, found, path=""):
    """A later release may add fields, and nothing else."""
    if isinstance(expected, dict) and isinstance(found, dict):
        for key, value in expected.items():
            yield from differences(value, found[key], f"{path} {key}") if key in found else [f"{path} {key} is gone"]
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        for index, pair in enumerate(zip(expected, found, strict=True)):
            yield from differences(*pair, f"{path} {index}")
    elif found != (pytest.approx(expected, abs=1e-9) if isinstance(expected, float) else expected):
        yield f"{path} was {expected!r:.80}, and is {found!r:.80}"


@pytest.fixture(scope="module")
def postgres():
    with closing(Postgres()) as server:
        yield server


def unpack(release, folder):
    """Returns the rows that are checked beside `expected.json`, as the release stored them."""
    zipfile.ZipFile(release / "data.zip").extractall(folder)
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.row_factory = lambda cursor, row: dict(
            zip([name for name, *_ in cursor.description], row, strict=True)
        )
        if (additions := ADDITIONS / f"{release.name}.sql").exists():
            database.executescript(additions.read_text())
        tables = {"migrations": "django_migrations", "versions": "bots_botversion", "trophies": "leagues_trophy"}
        return {name: database.execute(f"SELECT * FROM {table}").fetchall() for name, table in tables.items()}


def run(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, cwd=ROOT, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def check_stored_words(stored, shown, language):
    """A message with a code is worded anew for its reader. One without stays as it was written."""
    problems = [(row["id"], message_in(each)) for row in stored["versions"] for each in json.loads(row["problems"])]
    told = [(shown["versions"][version], problem) for version, problem in problems]
    for trophy in stored["trophies"]:
        page = shown["players"][str(trophy["player_id"])]
        assert trophy["link"] in page
        told.append((page, Message(trophy["title"], json.loads(trophy.get("title_wording") or "null"))))
    assert problems
    assert stored["trophies"]
    with translation.override(language):
        for page, message in told:
            assert say(message) in page
            assert language == languages.SOURCE or (say(message) != message) == bool(message.wording), message


@pytest.mark.slow
@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
@pytest.mark.parametrize("release", STORED, ids=lambda release: release.name)
def test_the_site_of_every_release_opens_whole(release, vendor, tmp_path, request):
    stored, moved = unpack(release, folder := tmp_path / "data"), []
    if vendor == "postgresql":
        moved = [request.getfixturevalue("postgres").new_database(), backup := tmp_path / "backup.zip"]
        run("manage.py", "backup", backup, env=environment(folder))
        (folder / DATABASE).unlink()
    expected = (release / "expected.json").read_text()
    found = json.loads(run("-m", "tests.upgrades.reopen", folder, *moved, input=expected))

    migrations = sorted([row["app"], row["name"]] for row in stored["migrations"])
    assert found["database"] == {"vendor": vendor, "migrations": migrations}
    assert list(differences(json.loads(expected), found)) == []
    for language in READERS:
        check_stored_words(stored, found["shown"][language], language)


def test_this_release_has_stored_its_own():
    assert RELEASES / VERSION in STORED, "run: python -m tests.upgrades.record"


@pytest.mark.parametrize("found", [{}, {"a": []}, {"a": [0.5, 0.5]}, {"a": [0.5001]}, {"a": None}])
def test_a_lost_or_changed_value_is_a_difference_and_a_new_field_is_not(found):
    assert list(differences({"a": [0.5]}, found))
    assert not list(differences({"a": [0.5]}, {"a": [0.5], "b": 1}))
