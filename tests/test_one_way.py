"""What has one way, in docs/architecture.md, has no second."""

import re

import pytest

from tests.needs import ROOT

# Lines that ask where a request came from, or where a link leads, need the host in use, and share nothing.
ABOUT_THIS_REQUEST = re.compile(r"(?m)^.*(url_has_allowed_host_and_scheme|HTTP_REFERER|!== location\.origin).*$")
WAYS = {
    "an address": (
        r"build_absolute_uri|request\.scheme|HTTP_HOST|get_current_site|location\.(origin|host)",
        {"kit/sharing.py"},
    ),
    "the host in use": (r"get_host\b", {"kit/sharing.py"}),
    "the public address": (
        r"SITE_URL",
        {"kit/sharing.py", "site/settings.py", "serving/addresses.py", "host/reach.py"},
    ),
    "the network's address": (r"network_url", {"kit/sharing.py", "host/apps.py", "host/reach.py"}),
    "a QR code": (
        r"\{% qr_code|make_qr",
        {"kit/tags.py", "site/share.html", "classes/slips.html", "serving/addresses.py"},
    ),
    # A service worker only passes a page's requests on.
    "a request": (r"(?<!def )\bfetch\((?!\))|new XMLHttpRequest", {"site/network.js", "party/worker.js"}),
    "paging": (r"\bPaginator\(", {"kit/paging.py"}),
    "an odds bar": (r'<(rect|path) class="(win|draw|loss|\{kind\})"', {"kit/bars.py"}),
    "a file picker": (r'<input[^>]*type="file"', {"site/upload.html"}),
    "finding an encoding": (r"chardet\.|charset_normalizer|UnicodeDecodeError|BOM_UTF(16|32)", {"robots/decoding.py"}),
}


@pytest.fixture(scope="module")
def sources():
    files = [path for top in ("platform", "leagues", "robots", "vision") for path in (ROOT / top).rglob("*")]
    ours = [path for path in files if path.suffix in (".py", ".html", ".js", ".txt") and ".min." not in path.name]
    return {path: ABOUT_THIS_REQUEST.sub("", path.read_text("utf-8")) for path in ours}


@pytest.mark.parametrize("thing", WAYS)
def test_each_thing_is_done_in_one_place(sources, thing):
    way, allowed = WAYS[thing]
    assert {"/".join(path.parts[-2:]) for path, text in sources.items() if re.search(way, text)} == allowed
