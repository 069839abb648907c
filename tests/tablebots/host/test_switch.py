"""The switch, the address, and what the host's page says of them."""

import re

import pytest

from tablebots.host import reach
from tablebots.host.memory import Memory
from tablebots.host.network import Address
from tablebots.kit.tags import qr_code
from tests.fixtures.cast import markup, pages
from tests.leagues.cast import make_league
from tests.tablebots.host.laptop import CABLE, WIFI, at_the_laptop, make_host

TOMORROW = Address("192.168.1.77", WIFI.adapter)
ON = {"let_in": "yes"}


@pytest.fixture
def host(db, laptop):
    return at_the_laptop(make_host())


def visit_from(number):
    assert pages().get("/healthz", REMOTE_ADDR=number).status_code == 200


def test_the_switch_opens_every_address_and_is_remembered(laptop, host):
    laptop.found = [WIFI, CABLE]
    assert 'aria-checked="false"' in host.get("/host/").text
    assert laptop.listening == []
    for _stale_tab in range(2):
        page = host.post("/host/switch/", ON, follow=True).text
        assert 'aria-checked="true"' in page
        assert qr_code("http://192.168.1.5:8000/", "").partition(">")[2] in page
    assert laptop.start().lets_in
    assert laptop.listening == [WIFI.number, CABLE.number]
    host.post("/host/switch/", {"let_in": "no"})
    assert laptop.listening == []
    assert not laptop.start().url


@pytest.mark.parametrize("stored", ["", "[]", '{"lets_in": true}', "null", "\udcff"])
def test_a_damaged_memory_lets_nobody_in(laptop, tmp_path, stored):
    (tmp_path / "host.json").write_text(stored, errors="surrogateescape")
    assert not laptop.start().lets_in


def test_a_full_disk_does_not_keep_the_site_open(laptop, monkeypatch):
    def fail(*_given):
        raise OSError

    laptop.reach.switch(lets_in=True)
    monkeypatch.setattr(Memory, "write", fail)
    with pytest.raises(OSError):  # noqa: PT011
        laptop.reach.switch(lets_in=False)
    assert laptop.listening == []


@pytest.mark.parametrize(
    ("flag", "url"),
    [
        ("127.0.0.1", ""),
        ("0.0.0.0", "http://192.168.1.5:8000"),
        ("::", "http://192.168.1.5:8000"),
        ("10.0.0.9", "http://10.0.0.9:8000"),
        ("fd00::5", "http://[fd00::5]:8000"),
    ],
)
def test_the_host_flag_overrules_the_switch(laptop, host, flag, url):
    host.post("/host/switch/", ON)
    assert laptop.start(flag).url == url
    assert host.post("/host/switch/", {"let_in": "no"}).status_code in (404, 409)
    assert laptop.reach.url == url
    assert laptop.start().lets_in


@pytest.mark.parametrize("flag", [None, "0.0.0.0"])
def test_links_and_the_page_follow_a_change_of_address(laptop, host, owner, flag):
    players = f"/leagues/{make_league(owner).slug}/players/"
    teacher = at_the_laptop(owner, with_key=False)
    assert 'href="/host/"' in teacher.get(players).text
    host.post("/host/switch/", ON)
    laptop.start(flag)
    assert "http://192.168.1.5:8000/join/" in teacher.get(players).text
    poll = re.search(r'hx-get="(.*?)"', host.get("/host/").text)[1]
    assert host.get(poll).status_code == 204

    laptop.found = []
    assert "on no network" in host.get(poll).text
    assert "works on this computer only" in teacher.get(players).text
    laptop.found = [TOMORROW]
    assert "http://192.168.1.77:8000/join/" in teacher.get(players).text
    assert "it was http://192.168.1.5:8000." in markup(host.get(poll))
    laptop.found = [WIFI]
    assert host.get(poll).status_code == 204


def test_a_change_overnight_is_noticed(laptop):
    laptop.reach.switch(lets_in=True)
    assert not laptop.start().moved_from
    laptop.found = [TOMORROW]
    assert laptop.start().moved_from == "http://192.168.1.5:8000"


def test_a_hosted_sites_links_follow_too_though_it_has_no_page(laptop, monkeypatch, tmp_path):
    monkeypatch.setattr(reach.connection, "vendor", "postgresql")
    assert laptop.start("0.0.0.0").url == "http://192.168.1.5:8000"
    laptop.found = [CABLE]
    assert laptop.reach.url == "http://10.0.0.9:8000"
    assert not (tmp_path / "host.json").exists()


def test_another_address_can_be_chosen_and_the_choice_follows_its_adapter(laptop, host):
    laptop.found = [CABLE, WIFI]
    assert "192.168.1.5 (Wi-Fi)" in host.post("/host/switch/", ON, follow=True).text
    assert "10.0.0.9 (Ethernet)" in host.post("/host/address/", {"address": WIFI.number}, follow=True).text
    laptop.found = [CABLE, TOMORROW]
    assert laptop.start().address == TOMORROW.number
    assert "no longer has that address" in host.post("/host/address/", {"address": WIFI.number}).text
    laptop.found = [CABLE]
    assert laptop.reach.url == "http://10.0.0.9:8000"


def test_only_another_device_counts_as_having_got_through(laptop, host):
    host.post("/host/switch/", ON)
    for own in ("127.0.0.1", "::1", WIFI.number, f"::ffff:{WIFI.number}"):
        visit_from(own)
    assert "No tablet has got through yet" in host.get("/host/").text
    for tablet in ("192.168.1.20", "192.168.1.21", "192.168.1.20"):
        visit_from(tablet)
    page = markup(host.get("/host/"))
    assert "2 devices have got through" in page
    assert "Every tablet will lose the site" in page
    laptop.found = [TOMORROW]
    assert "No tablet has got through yet" in host.get("/host/").text


def test_a_cable_does_not_move_a_class_that_is_on_the_wifi(laptop, monkeypatch):
    laptop.reach.switch(lets_in=True)
    laptop.reach.note_visit("192.168.1.20")
    laptop.found = [CABLE, WIFI]
    assert laptop.reach.url == "http://192.168.1.5:8000"
    monkeypatch.setattr(reach, "VISIT_SECONDS", 0)
    assert laptop.reach.url == "http://10.0.0.9:8000"


def test_an_address_that_cannot_be_listened_on_is_explained_and_tried_again(laptop, host):
    laptop.failures = {WIFI.number: "Address already in use"}
    page = host.post("/host/switch/", ON, follow=True).text
    assert "Address already in use" in page
    assert 'class="qr"' not in page
    laptop.failures = {}
    assert 'class="qr"' in host.get("/host/").text
