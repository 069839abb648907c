"""What some tests need beyond Python. Where it is missing they skip, and say why."""

import os
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


def missing(what):
    """For what `.ci/run` installs, which must therefore never be missing in CI."""
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(f"CI must have {what}", pytrace=False)
    pytest.skip(f"needs {what}")


def shared(relative):
    """A path in the reference material, which lies beside the checkout because it has no licence."""
    if not SHARED.is_dir():
        pytest.skip("needs ../shared, the reference material that may not be copied into a clone")
    if not (path := SHARED / relative).exists():
        pytest.fail(f"../shared is there, but has no {relative}", pytrace=False)
    return path


def program(name, *, also_in=()):
    """The path of an installed program."""
    for folder in (*also_in, None):
        if found := shutil.which(name, path=folder):
            return Path(found)
    return missing(f"{name} to be installed")


def run_script(main):
    """Run a benchmark or another script, and exit. What it lacks is told in one line."""
    try:
        sys.exit(main())
    except pytest.skip.Exception as lack:
        print(f"Skipped: this {lack.msg}.")
    except pytest.fail.Exception as lack:
        sys.exit(f"Failed: {lack.msg}.")
