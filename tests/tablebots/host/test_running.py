"""A real site on a laptop whose networks, tablet and browser are stand-ins on loopback."""

import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest

from tablebots import system
from tablebots.host import reach
from tablebots.site import data_folder, folder_lock
from tablebots.site.serving import addresses, arrival
from tests.fixtures.adapters import NUMBER, OTHER_NUMBER, TABLET, Adapters
from tests.fixtures.cast import PASSWORD
from tests.fixtures.live import running_site
from tests.fixtures.servers import wait_for
from tests.tablebots.jobs.threads import in_threads

pytestmark = pytest.mark.slow


def send(browser, path, **fields):
    seal = re.search(r'name="seal" value="(.*?)"', browser.get("/host/").text)[1]
    return browser.post(path, data={"seal": seal, **fields}).raise_for_status()


def is_closed(client, url):
    try:
        client.get(f"{url}/healthz").raise_for_status()
    except httpx.ConnectError:
        return True
    except httpx.TransportError:
        pass
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, only 127.0.0.1 is loopback")
def test_a_day_on_a_teachers_laptop(tmp_path):
    adapters, opened = Adapters(tmp_path, wifi=NUMBER), tmp_path / "opened"
    (program := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    program.chmod(0o700)
    with ExitStack() as stack:
        options = {"env": {**adapters.env, "BROWSER": str(program)}, "arguments": ["--no-workers", "--open"]}
        site = stack.enter_context(running_site(tmp_path, **options))
        first, second = (f"http://{number}:{site.port}" for number in (NUMBER, OTHER_NUMBER))
        host = stack.enter_context(httpx.Client(base_url=site.url, trust_env=False, timeout=90, follow_redirects=True))
        tablet = stack.enter_context(httpx.Client(transport=httpx.HTTPTransport(local_address=TABLET), timeout=90))

        def beside(*arguments):
            return subprocess.run([site.command, *arguments], env=site.env, capture_output=True, text=True)

        [link] = wait_for(lambda: opened.read_text().split(), ignoring=FileNotFoundError, what="the browser")
        assert host.get(link).url.path == "/host/"
        send(host, "/host/", username="hana", password=PASSWORD)
        assert is_closed(tablet, first)

        assert f'href="{first}/"' in send(host, "/host/switch/", let_in="yes").text
        assert tablet.get(first).status_code == 200
        assert tablet.get(link.replace(site.url, first), headers={"Host": "localhost"}).status_code == 404
        assert "1 device has got through" in host.get("/host/").text

        adapters.become(wifi=OTHER_NUMBER)
        wait_for(lambda: f"now reach the site at {second}/" in site.log(), what="the new address")
        assert tablet.get(second).status_code == 200
        wait_for(lambda: is_closed(tablet, first), what="the old address to close")

        assert beside("serve", "--open").returncode == 0
        assert opened.read_text().split() == [link, link]
        refused = beside("serve", "--port=0")
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
        assert f"running already, at {link}" in refused.stderr
        (backup := tmp_path / "site.zip").write_bytes(send(host, "/host/backup/", password=PASSWORD).content)
        assert "Stop the site" in beside("manage", "restore", backup, "--replace").stderr

        site.process.kill()  # Which must leave no lock behind.
        site.process.wait()
        site.start()
        wait_for(lambda: not is_closed(tablet, second), what="the switch to be remembered")
        send(host, "/host/switch/", let_in="no")
        wait_for(lambda: is_closed(tablet, second), what="the tablet's open connection to be cut")
        with socket.create_server((OTHER_NUMBER, site.port)):
            assert "Address already in use" in send(host, "/host/switch/", let_in="yes").text
        wait_for(lambda: not is_closed(tablet, second), what="another try")
    assert "Traceback" not in site.log()


def test_a_start_while_the_site_stops_waits_for_the_folder(settings, tmp_path, monkeypatch, capsys):
    settings.DATA_DIR = tmp_path
    with ExitStack() as first, ExitStack() as second:
        first.enter_context(folder_lock.held(tmp_path))
        with ExitStack() as serving:
            arrival.lead_to("http://127.0.0.1:8000/", serving, open_browser=False)
        real = folder_lock.address_of_holder

        def last_look(folder):
            first.close()
            return real(folder)

        monkeypatch.setattr(folder_lock, "address_of_holder", last_look)
        monkeypatch.setattr(system, "has_desktop", lambda: False)
        assert arrival.take_folder(second, or_open=True)
    assert "Waiting for it" in capsys.readouterr().out


def test_a_double_click_takes_the_next_port_if_the_usual_one_is_taken_and_no_proxy_needs_it(monkeypatch, settings):
    monkeypatch.setattr(reach, "connection", SimpleNamespace(vendor="sqlite"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(addresses, "USUAL_PORT", usual := taken.getsockname()[1])
        with addresses.listen(None, None, or_next=True) as listener:
            assert listener.getsockname()[1] > usual
        with pytest.raises(addresses.CannotRunError, match="already in use"):
            addresses.listen(None, usual, or_next=True)
        settings.SITE_URL = "https://bots.example.org"
        with pytest.raises(addresses.CannotRunError, match="already in use"):
            addresses.listen(None, None, or_next=True)


def test_sites_on_postgresql_share_a_folder_with_each_other_and_with_nobody_else(tmp_path):
    with folder_lock.held(tmp_path, shared=True), folder_lock.held(tmp_path, shared=True):
        folder_lock.leave_address(tmp_path, "http://127.0.0.1:8000/")
        with pytest.raises(folder_lock.InUseError), folder_lock.held(tmp_path):
            pass
    with folder_lock.held(tmp_path):
        assert folder_lock.address_of_holder(tmp_path) == ""


def test_those_who_start_together_get_one_secret_key(tmp_path):
    assert len(set(in_threads(*[lambda: data_folder.secret_key(tmp_path)] * 8))) == 1
