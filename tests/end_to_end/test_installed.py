"""The project, installed outside the checkout."""

import subprocess
import sys

import pytest

from robots.engine import HOUSE_BOTS
from tests.fixtures.live import running_site
from tests.fixtures.photos import SAMPLE
from tests.needs import ROOT

pytestmark = pytest.mark.slow


def pip(python, *arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", "--python", python, *map(str, arguments)], check=True)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """It holds only the declared dependencies. uv links them in at once; the README's test fetches them with pip."""
    folder = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", folder / "bin/python"]
    subprocess.run([*install, "-r", "pyproject.toml", "-c", "constraints.txt"], cwd=ROOT, check=True)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_does_the_main_job(source, environment, tmp_path):
    python = environment / "bin/python"
    if source == "wheel":
        pip(python, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    else:
        package = f"git+{ROOT.as_uri()}"
    pip(python, "uninstall", "--yes", "tablebots")
    pip(python, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", package)

    with running_site(tmp_path, command=environment / "bin/tablebots") as site:
        player = site.register()
        photo = player.get(f"{site.url}/samples/{SAMPLE.name}.jpg").content
        version = player.wait_until_read(player.add_bot("Parcel", photo=photo))
        assert version["program"] == SAMPLE.program.to_json()
        player.enter(version)
        assert {row["bot_name"] for row in player.settled_standings()} == {"Parcel", *HOUSE_BOTS}
        for path in ("/", "/static/site/site.css", "/deck/a4.pdf", "/api/v1/docs/", "/party/"):
            assert player.get(site.url + path, follow_redirects=True).status_code == 200
        assert site.shell("import robots; print(robots.__file__)").startswith(str(environment))
