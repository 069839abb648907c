"""What the service worker keeps."""

import json

from tablebots.party import offline
from tests.fixtures.cast import pages


def kept(script):
    return json.loads(script.splitlines()[0].removeprefix("const KEPT = ").removesuffix(";"))


def test_the_worker_and_its_pad_are_the_same_for_everyone(table, owner):
    table.start()
    for address in ("/party/worker.js", "/party/pad/"):
        assert pages(owner).get(address).content == pages().get(address).content


def test_a_release_that_changes_one_imported_script_replaces_the_cache(monkeypatch):
    script_for, read = offline.worker_script.__wrapped__, offline._read
    before = kept(script_for(offline.empty_pad()))
    monkeypatch.setattr(offline, "_read", lambda url: read(url) + b"\n" * url.endswith("/merge.js"))
    after = kept(script_for(offline.empty_pad()))
    assert after["files"] == before["files"]
    assert after["version"] != before["version"]
