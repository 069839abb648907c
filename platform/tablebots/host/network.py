"""This computer's addresses, with the one that tablets are likeliest to reach first. No packet is sent to find out."""

import re
import time
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address

import ifaddr

from tablebots import system

ROUTES_LIFE_SECONDS = 30  # On a Mac, reading them starts a program.
# By an adapter's name on Linux and macOS, and by its maker's description on Windows.
_LOOPBACK = re.compile(r"^lo\d*(:|$)|loopback", re.IGNORECASE)
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|gpd|cscotun)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx"
    r"|anyconnect|pangp|fortinet|juniper|zscaler|cloudflare",
    re.IGNORECASE,
)
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge\d|virbr|vboxnet|vmnet|vmenet|vnic|veth|lx[cd]br|incusbr|podman|cni)"
    r"|hyper-v|virtualbox|vmware",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Address:
    number: str
    adapter: str  # As its owner knows it, such as "Wi-Fi" or "en0".


def addresses() -> list[Address]:
    found = [(adapter, ip) for adapter in _adapters() for ip in adapter.ips if _is_usable(adapter, ip)]
    routes = _default_routes(tuple(ip.ip for _adapter, ip in found), int(time.monotonic() // ROUTES_LIFE_SECONDS))

    def rank(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> tuple[int, ...]:
        # A VPN often takes the default route, and a bridge that has it is the real network.
        is_tunnel = bool(_TUNNEL.search(adapter.nice_name)) or ip.network_prefix == 32
        route = routes.index(adapter.index) if adapter.index in routes else len(routes)
        is_virtual = bool(_VIRTUAL.search(adapter.nice_name)) and adapter.index not in routes
        return is_virtual, is_tunnel, route, not str(ip.ip).startswith("192.168."), str(ip.ip).startswith("172.")

    return [Address(str(ip.ip), ip.nice_name) for _adapter, ip in sorted(found, key=lambda pair: rank(*pair))]


def _adapters() -> list[ifaddr.Adapter]:
    try:
        return list(ifaddr.get_adapters())
    except OSError:  # Windows says this when it has none, and a sandbox may forbid the question.
        return []


def _is_usable(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> bool:
    """WSL gives the loopback adapter an address that looks like any other."""
    if not isinstance(ip.ip, str) or _LOOPBACK.search(adapter.nice_name):
        return False
    number = IPv4Address(ip.ip)
    return not (number.is_loopback or number.is_link_local or number.is_unspecified)


@lru_cache(maxsize=1)
def _default_routes(_addresses: tuple[object, ...], _period: int) -> list[int]:
    """Read again when either argument changes."""
    try:
        return system.default_routes()
    except OSError:
        return []
