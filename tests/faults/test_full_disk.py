"""A real site on a real, small file system, which only the site's own processes have mounted."""

import errno
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.faults.trouble import picture
from tests.fixtures.cast import PASSWORD
from tests.fixtures.live import TABLEBOTS, running_site

pytestmark = pytest.mark.slow

PRIVATE_MOUNTS = ["unshare", "--mount", "--map-root-user"]


@pytest.fixture
def site(tmp_path):
    disk = tmp_path / "data"
    disk.mkdir()
    mount = f"mount -t tmpfs -o size=32m tmpfs '{disk}'"
    if not shutil.which("unshare") or subprocess.run([*PRIVATE_MOUNTS, "sh", "-c", mount]).returncode:
        pytest.skip("needs a private mount namespace; operations/test_outages.py has a simulated full disk")
    (mounted := tmp_path / "mounted").write_text(f"{mount} && TMPDIR='{disk}' exec '{TABLEBOTS}' \"$@\"\n")
    (command := tmp_path / "tablebots").write_text(
        f"#!/bin/sh\nexec {' '.join(PRIVATE_MOUNTS)} sh '{mounted}' \"$@\"\n"
    )
    command.chmod(0o755)
    with running_site(tmp_path, command=command) as site:
        yield site


def test_a_full_disk_gives_a_clear_error_and_the_site_carries_on_once_there_is_room(site):
    player = site.register()
    before = player.wait_until_read(player.add_bot("Before", photo=picture()))
    player.settled_standings()
    ballast = Path(f"/proc/{site.process.pid}/root{site.data_dir}/ballast")
    with pytest.raises(OSError, match="No space") as full:
        ballast.write_bytes(bytes(33 * 2**20))
    assert full.value.errno == errno.ENOSPC

    # A small upload is held in memory, and a big one is spooled to disk before any page sees it.
    for photo in (picture(), picture() + bytes(5 * 2**20)):
        answer = player.post(f"bots/{before['bot']}/versions/", files={"photo": ("bot.jpg", photo)})
        assert (answer.status_code, answer.json()["code"]) == (507, "disk-full")
    assert site.get("/readyz").json()["parts"]["disk"] == "nearly full"
    assert site.get("/leagues/open/").status_code == 200
    registration = player.post("accounts/", json={"username": "late", "password": PASSWORD})
    assert registration.status_code in (201, 507)  # The database may have a spare page.

    ballast.unlink()
    assert player.wait_until_read(player.add_bot("After", photo=picture()))["status"] == "ok"
    assert [version["id"] for version in player.call("GET", f"bots/{before['bot']}/versions/")["results"]] == [
        before["id"]
    ]
    assert "The disk is full" in site.log()
    assert "Traceback" not in site.log(), site.log()
