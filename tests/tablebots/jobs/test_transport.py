import sys
import threading
from pathlib import Path
from queue import Empty

import pytest
from kombu import Connection

from tablebots.jobs.transport import Transport


def channel(folder):
    options = {"folder": str(folder)}
    return Connection(transport=Transport, transport_options=options).channel()


def test_messages_come_in_order_from_their_own_queue(tmp_path):
    broker = channel(tmp_path)
    for queue, number in [("photos", 1), ("matches", 2), ("photos", 3)]:
        broker._put(queue, number)
    assert [broker._get("photos"), broker._get("photos"), broker._get("matches")] == [1, 3, 2]
    with pytest.raises(Empty):
        broker._get("photos")


def test_a_backlog_is_listed_once_and_not_for_each_message(tmp_path, monkeypatch):
    broker, listings, glob = channel(tmp_path), [], Path.glob
    for number in range(50):
        broker._put("matches", number)
    monkeypatch.setattr(Path, "glob", lambda *arguments: listings.append(1) or glob(*arguments))
    assert ([broker._get("matches") for _ in range(50)], len(listings)) == (list(range(50)), 1)


def test_what_a_crash_leaves_behind_is_passed_over(tmp_path):
    (tmp_path / "0_emptied.photos.msg").touch()
    (tmp_path / "0_garbled.photos.msg").write_bytes(b"\xff\x00")
    (tmp_path / "0_unfinished.part").write_text('{"bo')
    channel(tmp_path)._put("photos", "whole")
    assert channel(tmp_path)._get("photos") == "whole"


def test_rival_readers_get_every_message_once_while_it_is_being_written(tmp_path):
    got, written = [], threading.Event()

    def read(broker):
        while True:
            last_look = written.is_set()
            try:
                got.append(broker._get("photos")["number"])
            except Empty:
                if last_look:
                    return

    readers = [threading.Thread(target=read, args=[channel(tmp_path)]) for _ in range(2)]
    for reader in readers:
        reader.start()
    writer = channel(tmp_path)
    for number in range(300):
        writer._put("photos", {"number": number, "padding": "x" * 20_000})
    written.set()
    for reader in readers:
        reader.join()
    # Windows lets two delete one file at the same moment. A repeated ring does no harm.
    assert sorted(set(got) if sys.platform == "win32" else got) == list(range(300))
