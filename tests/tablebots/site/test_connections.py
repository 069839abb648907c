"""The real web server on loopback, with little room, in front of a site that only measures what it is sent."""

import http.client
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial

import pytest
from waitress import wasyncore

from tablebots import system
from tablebots.site.serving import connections, parser, web
from tests.fixtures.servers import wait_for

ROOM = 12
UPLOAD = "POST / HTTP/1.1\r\nContent-Length: 1000000\r\n{}\r\n"


class Visits(ExitStack):
    def __init__(self, monkeypatch):
        super().__init__()
        self.monkeypatch, self.may_answer = monkeypatch, threading.Event()

    def measure(self, environ, start_response):
        if environ["PATH_INFO"] == "/slow":
            self.may_answer.wait()
        body = f"{environ['REMOTE_ADDR']} {len(environ['wsgi.input'].read())}".encode()
        start_response("200 OK", [])
        return [bytes(2**24) if environ["PATH_INFO"] == "/large" else body]

    def serve(self, *, real_site=False):
        if not real_site:
            self.monkeypatch.setattr(web, "get_wsgi_application", lambda: self.measure)
        listener = socket.create_server(("127.0.0.1", 0))
        self.port, self.web = listener.getsockname()[1], web.Web(listener)
        self.server = self.web.server
        self.callback(self.web.thread.join)
        self.callback(self.server.trigger.pull_trigger, partial(wasyncore.close_all, self.server._map))
        self.callback(self.web.stop)
        self.callback(self.may_answer.set)

    def connect(self, sending=""):
        client = self.enter_context(socket.create_connection(("127.0.0.1", self.port), timeout=60))
        client.sendall(sending.encode())
        return client

    def ask(self, method="GET", path="/", body=None, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as client:
            client.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
            answer = client.getresponse()
            return answer.status, answer.read().decode()

    def channels(self):
        return list(self.server.active_channels.values())


@pytest.fixture
def visits(monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", ROOM)
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(connections, "ROUND_SECONDS", 0.01)
    monkeypatch.setattr(web.gc, "freeze", lambda: None)
    with Visits(monkeypatch) as visits:
        yield visits


def answer_on(client):
    with closing(http.client.HTTPResponse(client)) as answer:
        answer.begin()
        return answer.status, answer.read().decode()


@pytest.mark.parametrize("sent", ["", "GET / HT", UPLOAD.format(""), "GET /large HTTP/1.1\r\n\r\n"])
def test_stalled_connections_make_way_even_for_their_own_address(visits, monkeypatch, caplog, sent):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 3 if "large" in sent else ROOM)
    visits.serve()
    for _ in range(3 * connections.MOST_CONNECTIONS):
        visits.connect(sent)
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.5)  # This client may be slow on a busy machine.
    assert visits.ask("POST", body=bytes(2**18)) == (200, f"127.0.0.1 {2**18}")
    assert caplog.text.count("stalled ones make way") == 1


def test_behind_a_proxy_it_is_the_visitor_with_most_connections_who_makes_way(visits, settings, monkeypatch):
    settings.TRUSTED_PROXY = "127.0.0.1"
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 1000)
    visits.serve()
    paused = visits.connect(UPLOAD.format("X-Forwarded-For: 192.0.2.1\r\n"))
    for number in range(ROOM):
        visits.connect(UPLOAD.format(f"X-Forwarded-For: 192.0.2.{number}, 2001:db8::{number}\r\n"))
    wait_for(lambda: sum(bool(one.request and one.request.headers_finished) for one in visits.channels()) > ROOM)
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", -1)
    wait_for(lambda: len(visits.channels()) == ROOM)
    paused.sendall(bytes(1_000_000))
    assert answer_on(paused) == (200, "192.0.2.1 1000000")


def test_a_trickle_makes_way_before_an_older_upload_that_keeps_up_or_a_page_that_is_being_made(visits, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 3)
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 1000)
    visits.serve()
    page = visits.connect("GET /slow HTTP/1.1\r\n\r\n")
    steady, trickle = (visits.connect(UPLOAD.format("")) for _ in range(2))
    wait_for(lambda: sum(bool(one.request or one.requests) for one in visits.channels()) == 3)
    for channel in visits.channels():
        channel.kept_up_until -= 10  # Ten seconds pass.
    steady.sendall(bytes(500_000))
    trickle.sendall(b"x")
    visits.connect()
    wait_for(lambda: sorted(one.bytes_held for one in visits.channels()) == [0, 0, 1, 500_000])
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", -1)
    assert trickle.recv(1) == b""
    steady.sendall(bytes(500_000))
    visits.may_answer.set()
    assert (answer_on(page), answer_on(steady)) == ((200, "127.0.0.1 0"), (200, "127.0.0.1 1000000"))


@pytest.mark.parametrize("disk_is_full", [False, True])
def test_stalled_uploads_fill_neither_the_disk_nor_the_memory(visits, monkeypatch, disk_is_full):
    monkeypatch.setattr(parser, "has_room", lambda folder: not disk_is_full)
    monkeypatch.setattr(connections, "MOST_BYTES_IN_MEMORY", 150_000)
    monkeypatch.setattr(connections, "MOST_BYTES_ON_DISK", 250_000)
    visits.serve()
    for _ in range(5):
        visits.connect(UPLOAD.format("") + "x" * 100_000)
    assert visits.ask()[0] == 200
    wait_for(lambda: [one.bytes_held for one in visits.channels()] == [100_000] * (1 if disk_is_full else 2))


def test_a_silent_connection_is_closed_in_the_end_even_with_an_answer_unread(visits):
    visits.serve()
    visits.connect("GET /large HTTP/1.1\r\n\r\n")
    wait_for(lambda: any(one.total_outbufs_len for one in visits.channels()))
    visits.server.adj.channel_timeout = 0
    wait_for(lambda: not visits.channels())


@pytest.mark.parametrize("length", [{"Content_Length": str(129 * 2**20)}, {}], ids=["whole", "in chunks"])
def test_a_huge_upload_is_not_kept_and_the_site_says_why(visits, length):
    held = []

    def megabytes():
        for _ in range(129):
            yield bytes(2**20)
        held.extend(one.bytes_held for one in visits.channels())

    visits.serve(real_site=True)
    headers = {"Host": "testserver", "Content_Type": "multipart/form-data; boundary=x", **length}
    status, text = visits.ask("POST", "/api/v1/bots/", megabytes(), **headers)
    assert (status, "up to 50 MB" in text, any(held)) == (413, True, False)


def test_requests_that_are_sent_ahead_of_their_answers_are_dropped(visits):
    visits.serve()
    with visits.connect("GET / HTTP/1.1\r\n\r\n" * 3).makefile() as answers:
        assert answers.read().count("200 OK") == 1


def test_an_endless_header_of_a_chunk_is_refused(visits):
    visits.serve()
    client = visits.connect("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n")
    with suppress(ConnectionError):
        client.sendall(b"0" * (web.LARGEST_IN_MEMORY_BYTES + 1))
    assert answer_on(client)[0] == 400


@pytest.mark.parametrize(
    ("forwarded", "address"),
    [("2001:db8::7", "2001:db8::7"), ("::ffff:192.0.2.7", "192.0.2.7"), ("10.0.0.1, 192.0.2.7", "192.0.2.7")],
)
def test_visitors_behind_a_proxy_keep_their_own_addresses(visits, settings, forwarded, address):
    settings.TRUSTED_PROXY = "127.0.0.1"
    visits.serve()
    assert visits.ask(X_Forwarded_For=forwarded) == (200, f"{address} 0")


def test_only_the_proxy_is_believed(visits):
    visits.serve()
    visits.connect(UPLOAD.format("X-Forwarded-For: 192.0.2.1\r\n") + "x")
    wait_for(lambda: any(one.bytes_held for one in visits.channels()))
    assert [one.visitor for one in visits.channels()] == ["127.0.0.1"]
    assert visits.ask(X_Forwarded_For="192.0.2.1") == (200, "127.0.0.1 0")


@pytest.mark.parametrize(("files", "sockets", "room"), [(10**6, 10**6, 900), (256, 10**6, 80), (10**6, 512, 480)])
def test_there_is_room_for_no_more_than_the_system_can_hold(monkeypatch, files, sockets, room):
    monkeypatch.setattr(system, "allow_open_files", partial(min, files))
    monkeypatch.setattr(system, "most_sockets", lambda: sockets)
    assert connections.room_for_connections() == room


@pytest.mark.slow
@pytest.mark.parametrize(("hard", "allowed"), [(1024, 600), (300, 300)])
def test_a_soft_limit_on_open_files_is_raised_as_far_as_it_may_go(hard, allowed):
    pytest.importorskip("resource")
    code = f"""
import os, resource
from tablebots import system
resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))
print(len([os.dup(1) for _ in range(system.allow_open_files(600) - 10)]) + 10)
"""
    assert int(subprocess.check_output([sys.executable, "-c", code])) == allowed


def test_the_loop_leaves_a_connection_alone_while_another_thread_sends_on_it(visits):
    visits.serve()
    visits.connect("GET /large HTTP/1.1\r\n\r\n")  # Nobody reads the answer, so some of it waits.
    wait_for(lambda: any(channel.total_outbufs_len and channel.writable() for channel in visits.channels()))
    [channel] = visits.channels()
    with channel.outbuf_lock, ThreadPoolExecutor(1) as loop:
        assert not loop.submit(channel.writable).result()
