"""Which of a computer's addresses goes on the slips."""

import ifaddr
import pytest

from tablebots import system
from tablebots.host import network
from tablebots.system import posix


@pytest.fixture
def computer(monkeypatch):
    """Each adapter is a name and an address. `routes` names those with a default route."""

    def offered(adapters, routes=()):
        made = []
        for index, (name, address) in enumerate(adapters.items()):
            number, _, prefix = address.partition("/")
            ips = [ifaddr.IP(number, int(prefix or 24), name), ifaddr.IP(("fe80::1", 0, 0), 64, name)]
            made.append(ifaddr.Adapter(name, name, ips, index))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
        monkeypatch.setattr(system, "default_routes", lambda: [list(adapters).index(name) for name in routes])
        return [address.adapter for address in network.addresses()]

    network._default_routes.cache_clear()
    yield offered
    network._default_routes.cache_clear()


@pytest.mark.parametrize(
    ("adapters", "routes", "best"),
    [
        ({"virbr0": "192.168.122.1", "docker0": "172.17.0.1", "wlan0": "10.4.0.9"}, ["wlan0"], "wlan0"),
        ({"bridge100": "192.168.64.1", "en0": "172.20.10.2"}, [], "en0"),  # A hotspot with no internet.
        ({"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "Intel Wi-Fi": "10.4.0.9"}, [], "Intel Wi-Fi"),
        ({"An adapter of no known make": "192.168.56.1", "en0": "10.4.0.9"}, ["en0"], "en0"),
        ({"utun4": "192.168.200.3", "en0": "10.4.0.9"}, ["utun4", "en0"], "en0"),
        ({"TAP-Windows Adapter V9": "192.168.200.3", "Realtek": "10.4.0.9"}, ["TAP-Windows Adapter V9"], "Realtek"),
        ({"office": "192.168.200.3/32", "wlan0": "10.4.0.9"}, ["office", "wlan0"], "wlan0"),
        ({"wlan0": "192.168.1.5", "eth0": "10.4.0.9"}, ["eth0", "wlan0"], "eth0"),
        ({"eth1": "192.168.9.1", "Hyper-V Virtual": "10.4.0.9"}, ["Hyper-V Virtual"], "Hyper-V Virtual"),
    ],
)
def test_the_real_network_comes_first_and_the_others_are_offered(computer, adapters, routes, best):
    offered = computer(adapters, routes)
    assert offered[0] == best
    assert sorted(offered) == sorted(adapters)


def test_an_address_that_nobody_else_can_reach_is_not_offered(computer):
    assert computer({"lo": "10.255.255.254/32", "eth0": "169.254.7.7", "eth1": "0.0.0.0", "x": "127.0.0.1"}) == []


def test_the_routes_are_read_again_when_an_address_changes(computer):
    assert computer({"en0": "10.4.0.9", "en1": "10.5.0.9"}, ["en0"])[0] == "en0"
    assert computer({"en0": "10.4.0.9", "en1": "10.6.0.9"}, ["en1"])[0] == "en1"


def test_a_system_that_will_not_say_stops_nothing(computer, monkeypatch):
    def refuse():
        raise PermissionError

    computer({"en0": "10.4.0.9"})
    network._default_routes.cache_clear()
    monkeypatch.setattr(system, "default_routes", refuse)
    assert network.addresses() == [network.Address("10.4.0.9", "en0")]
    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    assert network.addresses() == []


def test_linuxs_table_gives_default_routes_by_their_metric():
    table = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
        tun0  00000000 0100080A 0003 0 0 0   00000080 0 0 0
        wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
        eth0  00000000 0100040A 0003 0 0 100 00000000 0 0 0
        eth1  0001A8C0 00000000 0001 0 0 50  00FFFFFF 0 0 0"""
    assert posix.adapters_in_proc(table) == ["eth0", "wlan0"]


def test_a_macs_table_gives_the_main_default_route_first():
    table = """Routing tables

        Internet:
        Destination  Gateway      Flags   Netif Expire
        0/1          10.8.0.1     UGScg   utun4
        default      10.4.0.1     UGScIg  en5
        default      192.168.1.1  UGScg   en0
        default      link#22      UCSIg   bridge100  !
        127          127.0.0.1    UCS     lo0"""
    assert posix.adapters_in_netstat(table) == ["en0", "en5"]
