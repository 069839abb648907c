"""Networks that exist only in name, and the host's browser."""

from tablebots.host import access
from tablebots.host.network import Address
from tests.fixtures.cast import make_user, pages

WIFI, CABLE = Address("192.168.1.5", "Wi-Fi"), Address("10.0.0.9", "Ethernet")


def at_the_laptop(user=None, *, with_key=True):
    client = pages(user)
    client.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    if with_key:
        client.get(access.path_with_key())
    return client


def make_host():
    return make_user("hana", is_staff=True, is_superuser=True)
