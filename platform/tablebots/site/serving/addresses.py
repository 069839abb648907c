"""Where the site listens, and how to tell people."""

import errno
import ipaddress
import socket

import ifaddr
import segno

from tablebots.site.cli.errors import BadInputError


def listen(host: str, port: int) -> socket.socket:
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        # Phones are told an IPv4 address, so "::" has to take those too.
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInputError(f"port {port} is already in use. Choose another with --port.") from None
        reason = (error.strerror or "").partition(" (")[0]
        raise BadInputError(f"can't listen on {host}, port {port}: {reason}") from None
    except (TypeError, ValueError):
        raise BadInputError(f"can't listen on {host!r}: that is no host name or address") from None


def announce(listener: socket.socket, public_url: str) -> None:
    """Print the address. One that phones can reach also comes as a QR code."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    if bound.is_unspecified:
        host = home_network_address()
    url = public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}"
    print(f"Tablebots is running at {url}/")
    if not bound.is_loopback and not public_url:
        print("On a phone on the same network, scan this:")
        segno.make_qr(f"{url}/").terminal(compact=True, border=2)
    print("Press Ctrl-C to stop.", flush=True)


def home_network_address() -> str:
    """This machine's likeliest address on a home or school network. 172.x is usually a container bridge."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [ip for ip in found if not ip.startswith(("127.", "169.254."))]
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")), default="127.0.0.1")
