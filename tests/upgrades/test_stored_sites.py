import json
import subprocess
import sys
import zipfile
from importlib.metadata import version

import pytest

from tests.needs import ROOT
from tests.upgrades.stored import RELEASES

STORED = sorted(RELEASES.iterdir())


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


@pytest.mark.slow
@pytest.mark.parametrize("release", STORED, ids=lambda release: release.name)
def test_the_data_folder_of_every_release_opens_whole(release, tmp_path):
    zipfile.ZipFile(release / "data.zip").extractall(tmp_path)
    expected = (release / "expected.json").read_text()
    command = [sys.executable, "-m", "tests.upgrades.reopen", tmp_path]
    done = subprocess.run(command, input=expected, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    assert list(differences(json.loads(expected), json.loads(done.stdout))) == []


def test_this_release_has_stored_its_own():
    assert RELEASES / version("tablebots") in STORED, "run: python -m tests.upgrades.record"


@pytest.mark.parametrize("found", [{}, {"a": []}, {"a": [0.5, 0.5]}, {"a": [0.5001]}, {"a": None}])
def test_a_lost_or_changed_value_is_a_difference_and_a_new_field_is_not(found):
    assert list(differences({"a": [0.5]}, found))
    assert not list(differences({"a": [0.5]}, {"a": [0.5], "b": 1}))
