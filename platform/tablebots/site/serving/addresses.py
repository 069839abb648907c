"""Where the site listens, and how to tell people."""

import errno
import ipaddress
import socket

import ifaddr
import segno

from tablebots.site.serving.errors import CannotRunError


def listen(host: str, port: int) -> socket.socket:
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Phones are told an IPv4 address, so "::" has to take those too.
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotRunError(f"port {port} is already in use. Choose another with --port.") from None
        reason = (error.strerror or "").partition(" (")[0]
        raise CannotRunError(f"can't listen on {host}, port {port}: {reason}") from None
    except (TypeError, ValueError):
        raise CannotRunError(f"can't listen on {host!r}: that is no host name or address") from None


def network_url(listener: socket.socket) -> str:
    """Where other devices on the network reach the site. Empty if they can't."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = home_network_address()
    return "" if ipaddress.ip_address(host).is_loopback else _url(host, port)


def announce(listener: socket.socket, public_url: str) -> None:
    """Print the address. One that phones can reach also comes as a QR code."""
    host, port = listener.getsockname()[:2]
    for_phones = network_url(listener)
    local = _url("127.0.0.1" if ipaddress.ip_address(host).is_unspecified else host, port)
    print(f"Tablebots is running at {public_url or for_phones or local}/")
    if not public_url and not ipaddress.ip_address(host).is_loopback:
        print("On a phone on the same network, scan this:" if for_phones else "This machine is on no network yet.")
        segno.make_qr(f"{for_phones or local}/").terminal(compact=True, border=2)
    print("Press Ctrl-C to stop.", flush=True)


def home_network_address() -> str:
    """This machine's likeliest address on a home or school network. 172.x is usually a container bridge."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [ip for ip in found if not ip.startswith(("127.", "169.254."))]
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")), default="127.0.0.1")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
