"""What some tests need beyond Python. Where it is missing they skip and say why; in CI they fail."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


def missing(what):
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(f"CI must have {what}", pytrace=False)
    pytest.skip(f"needs {what}")


def shared(relative):
    """A path in the reference material, which lies beside the checkout because it has no licence."""
    path = SHARED / relative
    if not path.exists():
        missing(f"../shared/{relative}")
    return path


def program(name, *, also_in=()):
    """The path of an installed program."""
    for folder in (*also_in, None):
        if found := shutil.which(name, path=folder):
            return Path(found)
    return missing(f"{name} to be installed")
