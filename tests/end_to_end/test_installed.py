"""The project, installed from git. `tests/browser/test_lesson.py` plays a lesson on one installed from a wheel."""

import pytest

from robots import languages
from robots.engine import HOUSE_BOTS
from tests.fixtures.installed import install
from tests.fixtures.live import running_site
from tests.fixtures.photos import SAMPLE

pytestmark = pytest.mark.slow


def test_an_installed_copy_does_the_main_job(tmp_path):
    environment = tmp_path / "environment"
    with running_site(tmp_path, command=install(environment, source="git")) as site:
        player = site.register()
        photo = player.get(f"{site.url}/samples/{SAMPLE.name}.jpg").content
        version = player.wait_until_read(player.add_bot("Parcel", photo=photo))
        assert version["program"] == SAMPLE.program.to_json()
        player.enter(version)
        assert {row["bot_name"] for row in player.settled_standings()} == {"Parcel", *HOUSE_BOTS}
        for path in ("/", "/static/site/site.css", "/deck/a4.pdf", "/api/v1/docs/", "/party/"):
            assert player.get(site.url + path, follow_redirects=True).status_code == 200
        for code in languages.catalogues():
            refusal = player.get("leagues/none/", headers={"Accept-Language": code}).json()["detail"]
            assert refusal == languages.language(code).gettext("Not found.") != "Not found."
        assert site.shell("import robots; print(robots.__file__)").startswith(str(environment))
