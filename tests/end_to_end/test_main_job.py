"""From a photo to the ladder, through real processes."""

import json
import subprocess

import pytest

from robots.engine import HOUSE_BOTS
from tests import needs
from tests.fixtures.live import TABLEBOTS
from tests.fixtures.photos import real_photos

pytestmark = pytest.mark.slow


def test_real_photos_are_read_by_a_worker_and_ranked_as_the_command_line_ranks_them(fresh_site):
    photos = real_photos()
    entrants = []
    for path, program in photos:
        player = fresh_site.register()
        version = player.wait_until_read(player.add_bot(f"my {path.stem}", photo=path.read_bytes()))
        assert (version["status"], version["program"]) == ("ok", program)
        player.enter(version)
        entrants.append(fresh_site.folder / f"my {path.stem}.jpg")
        entrants[-1].symlink_to(path)

    other = player.wait_until_read(player.add_bot("other", photo=needs.shared("photos/other-deck.jpg").read_bytes()))
    assert (other["status"], other["program"]) == ("rejected", None)
    assert other["problems"][0]["message"]
    assert player.post("leagues/open/entries/", json={"version": other["id"]}).is_client_error

    ranked = json.loads(subprocess.check_output([TABLEBOTS, "rank", "--json", *HOUSE_BOTS, *entrants]))
    standings = fresh_site.visitor().settled_standings()
    assert len(standings) == 8
    assert {(row["rank"], row["bot_name"], row["score"]) for row in standings} == {
        (row["rank"], row["name"], row["score"]) for row in ranked
    }
    assert "Traceback" not in fresh_site.log()
