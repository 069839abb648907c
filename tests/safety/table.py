"""Who may do what: the rows of access_api.txt and access_pages.txt.

A row is a method, an audience, an address and perhaps a body. A `$name` is one of the values in world.py.
GET changes nothing. ASK is a POST that changes nothing. Any other method must change something for those it lets in.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from django.urls import resolve

from tests.safety.world import ROLES

# "login" is a 401, or the way to the login page. "hidden" is that or a 404, and "refused" is that or a 403.
# "form" is a page that says no in place. "same" is a success with nothing to do, as for joining twice.
AUDIENCES = {
    #                       visitor outsider member pupil owner organiser
    "anyone":              "yes     yes      yes    yes   yes   yes",
    "visitors":            "yes     same     same   same  same  same",
    "public":              "yes     yes      yes    404   yes   yes",  # A pupil sees nothing outside the class.
    "nobody-if-hosted":    "404     404      404    404   404   404",  # For a laptop, see tests/tablebots/host/.
    "unready":             "503     503      503    503   503   503",  # No worker runs in this test.
    "accounts":            "login   yes      yes    yes   yes   yes",
    "accounts-in-public":  "login   yes      yes    404   yes   yes",
    "own-accounts":        "login   yes      yes    403   yes   yes",
    "own-accounts-form":   "login   yes      yes    form  yes   yes",
    "owner":               "hidden  404      404    404   yes   404",
    "owner-forbidden":     "403     404      404    404   yes   404",
    "owner-or-notice":     "form    form     form   form  yes   form",
    "owner-in-public":     "hidden  403      403    404   yes   403",
    "owner-or-organiser":  "hidden  404      403    403   yes   yes",
    "member-or-organiser": "hidden  404      yes    403   403   yes",
    "pupil":               "hidden  404      404    yes   404   404",
    "owner-or-pupil":      "hidden  404      404    yes   yes   404",
    "challenge-owner":     "refused 403      403    403   yes   403",
    "league":              "hidden  404      yes    yes   yes   yes",
    "league-leavers":      "hidden  404      yes    403   yes   409",  # A league needs its last organiser.
    "newcomers":           "login   yes      same   403   same  same",
    "newcomers-form":      "login   yes      same   form  same  same",
    "organiser":           "hidden  404      403    403   403   yes",
    "organiser-secret":    "hidden  404      404    404   404   yes",
    "nobody-in-league":    "hidden  404      403    403   403   404",
    "group":               "hidden  404      yes    404   yes   404",
    "group-keeper":        "hidden  404      403    404   yes   404",
    "seated":              "404     404      404    404   yes   404",  # By the cookie of the owner's API client.
    "nobody-seated":       "404     404      404    404   404   404",
    "group-newcomers":     "login   yes      same   403   same  yes",
    "staff-in-public":     "refused 403      403    404   403   403",
}  # fmt: skip
API, PAGES = "access_api.txt", "access_pages.txt"


@dataclass(frozen=True)
class Row:
    source: str
    method: str
    changes: bool
    expected: dict
    url: str
    body: dict

    @property
    def text(self):
        return " ".join(self.source.split()[:3])

    @property
    def match(self):
        return resolve(urlsplit(self.url).path)

    @property
    def insider(self):
        """A role that the row lets in, if there is one."""
        return next(
            (role for role in ("owner", "organiser", "pupil", "outsider") if self.expected[role] == "yes"), None
        )


def rows(file, values):
    for line in Path(__file__).with_name(file).read_text().splitlines():
        if line and not line.startswith("#"):
            method, audience, url, *body = Template(line).substitute(values).split(maxsplit=3)
            yield Row(
                source=line,
                method="POST" if method == "ASK" else method,
                changes=method not in ("GET", "ASK"),
                expected=dict(zip(ROLES, AUDIENCES[audience].split(), strict=True)),
                url=f"/api/v1/{url}" if file == API else url,
                body=json.loads(body[0]) if body else {},
            )
