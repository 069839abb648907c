import json
import pkgutil
import shutil
import subprocess

import pytest

from tests.needs import ROOT
from tests.upgrades.python_names import STORED, Source, broken_promises, release_at
from tests.upgrades.stored import RELEASES

TOY = {
    "pyproject.toml": '[tool.hatch.build.targets.wheel]\npackages = ["platform/toy"]',
    "README.md": "Call `toy.extras.polish` at a `toy.parts.Place`.\n```python\nfrom toy.extras import oil\n```",
    "platform/toy/__init__.py": 'from toy.parts import SIZE, Robot, play\n__all__ = ["SIZE", "Robot", "play"]',
    "platform/toy/extras.py": "def polish(robot): ...\ndef oil(robot): ...\ndef undocumented(): ...",
    "platform/toy/spares.py": "def play(a, b, *, turns=100, size=5): ...",
    "platform/toy/parts.py": """
from dataclasses import dataclass
SIZE = 5
def play(a, b, *, turns=100, size=SIZE): ...
class Place(NamedTuple):
    x: int
    y: int
class Thing:
    def weigh(self, unit): ...
@dataclass
class Robot(Thing):
    name: str
    life: int = 5
    def _inner(self): ...
    @property
    def alive(self): ...
""",
}


@pytest.fixture(params=sorted(release.name for release in RELEASES.iterdir()))
def release(request):
    file = STORED / f"{request.param}.json"
    assert file.exists(), "commit the release, and run: python -m tests.upgrades.python_names HEAD"
    return json.loads(file.read_text())


@pytest.mark.slow
def test_every_released_name_is_still_there_and_takes_the_same_calls(release):
    assert not list(broken_promises(release["names"], Source(ROOT)))


def test_every_released_name_really_imports(release):
    """Reading the source can't tell, where a package loads a name on first use."""
    outer = {name for name in release["names"] if not name.split(".")[-2][0].isupper()}
    assert {"robots.engine.odds", "tablebots.site.celery.app"} <= outer
    for name in outer:
        pkgutil.resolve_name(name)


@pytest.mark.slow
def test_the_stored_names_are_those_of_the_released_commit(release):
    look = ["git", "cat-file", "-e", release["commit"]]
    if not shutil.which("git") or subprocess.run(look, cwd=ROOT, capture_output=True).returncode:
        pytest.skip("needs the released commit, which a shallow clone or a plain copy lacks")
    assert release_at(release["commit"]) == release


def broken_by(folder, old, new):
    def source(name, files):
        for path, text in files.items():
            (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / name / path).write_text(text)
        return Source(folder / name)

    changed = {path: text.replace(old, new) for path, text in TOY.items()}
    assert changed != TOY
    return "\n".join(broken_promises(source("old", TOY).promises(), source("new", changed)))


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("SIZE, Robot, play", "SIZE, Robot", "toy.play is gone"),
        ("SIZE = 5", "", "toy.SIZE is gone"),
        ("def polish", "def shine", "toy.extras.polish is gone"),
        ("def oil", "def grease", "toy.extras.oil is gone"),
        ("Robot(Thing)", "Robot", "toy.Robot.weigh is gone"),
        ("    @property\n", "", "toy.Robot.alive was value"),
        ("turns=100, ", "", "Parameter was removed"),
        ("self, unit", "self, measure", "Parameter was removed"),
        ("x: int\n    y: int", "y: int\n    x: int", "parameter was moved"),
        ("(a, b,", "(b, a,", "parameter was moved"),
        ("a, b, *,", "a, *, b,", "kind was changed"),
        ("turns=100", "turns", "is now required"),
        ("turns=100", "turns=50", "default was changed"),
        ("name: str", "name: str\n    owner: str", "added as required"),
    ],
)
def test_a_change_that_breaks_a_caller_is_found(tmp_path, old, new, fault):
    assert fault in broken_by(tmp_path, old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("SIZE = 5", "SIZE = 6"),
        ("SIZE, Robot, play", "SIZE, Robot\nfrom toy.spares import play"),
        ("turns=100", "turns=TURN_LIMIT"),
        ("(a, b, *,", "(a: int, b: int, c=None, *, seed=0,"),
        ("life: int = 5", "life: int = 5\n    colour: str = ''"),
        ("    @property\n    def alive(self): ...", "    alive: bool = True"),
        ("def undocumented(): ...", ""),
        ("def _inner(self): ...", ""),
    ],
)
def test_a_harmless_change_passes(tmp_path, old, new):
    assert broken_by(tmp_path, old, new) == ""
