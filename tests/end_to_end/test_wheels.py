"""Every supported system and Python can install the pins without a compiler. This asks the package index once."""

import re
import subprocess
import sys
import tomllib

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename

from tests.needs import ROOT

MACOS, GLIBC_MINOR = 13, 28
ALLOWED = SpecifierSet(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"])
PYTHONS = list(ALLOWED.filter(f"3.{minor}" for minor in range(30)))


def windows():
    return {"sys_platform": "win32", "os_name": "nt", "platform_machine": "AMD64"}, ["win_amd64"]


def macos(chip, version=MACOS):
    markers = {"sys_platform": "darwin", "os_name": "posix", "platform_machine": chip}
    return markers, list(tags.mac_platforms((version, 0), chip))


def linux(chip):
    names = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(5, GLIBC_MINOR + 1))]
    return {"sys_platform": "linux", "os_name": "posix", "platform_machine": chip}, [f"{name}_{chip}" for name in names]


SYSTEMS = [windows(), macos("x86_64"), macos("arm64"), linux("x86_64"), linux("aarch64")]


@pytest.fixture(scope="module")
def packages():
    """All that the site needs on any system, each with its condition and its wheels, as pylock.toml lists them."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra", "s3", "--universal"]
    command += ["--constraint", "constraints.txt", "--only-binary", ":all:", "--format", "pylock.toml"]
    done = subprocess.run([*command, "--python-version", PYTHONS[0]], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return tomllib.loads(done.stdout)["packages"]


def tags_of(package):
    files = (wheel.get("name") or (wheel.get("url") or wheel["path"]).split("/")[-1] for wheel in package["wheels"])
    return {tag for file in files for tag in parse_wheel_filename(file)[3]}


def without_a_wheel(packages, system, python):
    markers, platforms = system
    version, name = tuple(map(int, python.split("."))), "cp" + python.replace(".", "")
    fitting = {*tags.cpython_tags(version, [name], platforms), *tags.compatible_tags(version, name, platforms)}
    markers = {**markers, "python_version": python, "python_full_version": f"{python}.0"}
    needed = (package for package in packages if "marker" not in package or Marker(package["marker"]).evaluate(markers))
    return [package["name"] for package in needed if not tags_of(package) & fitting]


@pytest.mark.slow
def test_all_that_any_system_needs_is_pinned(packages):
    pinned = re.findall(r"^([\w.-]+)==", (ROOT / "constraints.txt").read_text(), re.MULTILINE)
    assert {package["name"] for package in packages} - set(map(canonicalize_name, pinned)) == set()


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system[1][0])
def test_every_pin_has_a_wheel_for_each_python(packages, system):
    assert {python: lacking for python in PYTHONS if (lacking := without_a_wheel(packages, system, python))} == {}


@pytest.mark.slow
def test_the_check_finds_a_system_that_is_too_old_and_a_python_that_is_too_new(packages):
    assert "opencv-python-headless" in without_a_wheel(packages, macos("arm64", MACOS - 1), PYTHONS[0])
    assert "numpy" in without_a_wheel(packages, windows(), f"{PYTHONS[-1][:2]}{int(PYTHONS[-1][2:]) + 1}")


def test_the_manual_names_the_systems_that_are_checked():
    manual = (ROOT / "docs/guide/hosting.md").read_text()
    for claim in (f"{PYTHONS[0]} to {PYTHONS[-1]}", f"macOS {MACOS} ", f"glibc 2.{GLIBC_MINOR} "):
        assert claim in manual


@pytest.mark.parametrize("file", ["Makefile", "deploy/Dockerfile"])
def test_no_install_may_compile(file):
    installs = [line for line in (ROOT / file).read_text().splitlines() if "pip install" in line]
    assert [line for line in installs if "--only-binary :all:" not in line] == []
    assert installs
