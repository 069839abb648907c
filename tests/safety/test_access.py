"""Every page and route, as every kind of person."""

import json
import re
from collections import defaultdict
from itertools import permutations

import pytest
from django.urls import URLResolver, get_resolver

from tablebots.site.middleware import POLICY
from tests.safety.table import API, PAGES, rows
from tests.safety.visits import Visitors, squeezed
from tests.safety.world import LEADERS_PROGRAM, MARKUP, OWNERS_PROGRAM, PUPILS_PROGRAM, ROLES, World
from vision.deck import program_svg

ANSWERS = {"hidden": {"login", "404"}, "refused": {"login", "403"}, "same": {"yes"}}
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
LEAGUE = {"member", "pupil", "owner", "organiser"}
# The only GETs that write: by the start of the route, the table, and why it can't wait for a POST.
WRITING_GETS = {
    ("api/v1/news/", "tournaments_visit"): "as released, a program that reads the news has seen it",
    ("api/v1/account/export/", "accounts_usage"): "a download is costly, and counts against a rate",
    ("account/data.zip", "accounts_usage"): "a download is costly, and counts against a rate",
    ("simulator/", "accounts_usage"): "the time that its odds take counts against a rate",
    ("beat/", "accounts_usage"): "the time that its game takes counts against a rate",
    ("answers/", "accounts_usage"): "the time that its game takes counts against a rate",
    ("api/v1/answers/", "accounts_usage"): "the time that its game takes counts against a rate",
    ("practice/", "accounts_usage"): "the time that its odds take counts against a rate",
    ("leagues/<slug:slug>/class/progress/", "accounts_usage"): "the time that its game takes counts against a rate",
    ("api/v1/leagues/<slug:slug>/progress/", "accounts_usage"): "the time that its game takes counts against a rate",
    ("join/", "accounts_usage"): "a link is a guess at a code, and guesses are counted under a lock",
    ("party/join/", "accounts_usage"): "so is an invitation",
    ("party/phone/", "accounts_usage"): "and the link for a player's own phone",
}

pytestmark = pytest.mark.slow


def routes(resolver=None, prefix=""):
    for pattern in (resolver or get_resolver()).url_patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        yield from routes(pattern, route) if isinstance(pattern, URLResolver) else [(route, pattern.callback)]


def secrets_of(world: World):
    """By name: a text, the roles that may be shown it, and the value that shows it to whoever holds that."""
    values, owner = world.values, world.users["owner"]
    secrets = {
        "the league's name": ("PrivateLeague", LEAGUE, "join_code"),
        "the join code": (values["join_code"][:4] + "-?" + values["join_code"][4:], {"organiser"}, "join_code"),
        "a private bot's name": ("PrivateBot", LEAGUE, None),
        "an own mission's title": ("OwnMission<", LEAGUE, None),
        "a draft mission's title": ("DraftMission", {"organiser"}, None),
        "the pupil's nickname": ("PupilsName", LEAGUE, "slip_code"),
        "the pupil's slip": (values["slip_code"], {"organiser"}, None),
        "a comment to the pupil": ("Remark<xmp>", {"pupil", "organiser"}, None),
        "an e-mail address": (owner.email, {"owner"}, None),
        "a party player's name": ("Grandma", {"owner", "member"}, "screen_code|invite_code|phone_code"),
        "the party's invitation": (values["invite_code"], {"owner"}, "invite_code"),
        "a password's hash": (re.escape(owner.password), set(), None),
    }
    for who, program, roles in [
        ("owner", OWNERS_PROGRAM, {"owner"}),
        ("pupil", PUPILS_PROGRAM, {"pupil", "organiser"}),
        ("leader", LEADERS_PROGRAM, set()),
    ]:
        # PostgreSQL keeps JSON's keys in an order of its own.
        as_json = [json.dumps(dict(items)) for items in permutations(program.to_json().items())]
        for form, texts in {"JSON": as_json, "text": [program.to_text()], "drawing": [program_svg(program)]}.items():
            secrets[f"the {who}'s program as {form}"] = ("|".join(re.escape(squeezed(t)) for t in texts), roles, None)
        secrets[f"the hash of the {who}'s program"] = (program.digest[:16], set(), None)
    return secrets


def faults_of(visit, *, expected, changes):
    if visit.answer not in ANSWERS.get(expected, {expected}):
        yield f"{visit.answer} ({visit.status}), not {expected}"
    elif visit.changed != (changes and expected == "yes"):
        yield "something changed" if visit.changed else "nothing changed"
    if visit.is_page and MARKUP in visit.body:
        yield "a name is not escaped"
    if visit.headers.get("Content-Security-Policy") != POLICY:
        yield "no strict security policy"
    if expected != "yes" and "no-store" not in visit.headers["Cache-Control"]:
        yield "it may be cached"


def test_every_route_answers_every_role_as_the_table_says(world):
    visitors, secrets = Visitors(world), secrets_of(world)
    table = [*rows(API, world.values), *rows(PAGES, world.values)]
    faults, seen, excused = [], set(), set()
    for row in table:
        for role, expected in row.expected.items():
            visit = visitors.visit(role, row.method, row.url, row.body)
            found = list(faults_of(visit, expected=expected, changes=row.changes))
            if row.method == "GET":
                for name in {name for _verb, name in visit.writes}:
                    excuses = {key for key in WRITING_GETS if row.match.route.startswith(key[0]) and name == key[1]}
                    excused |= excuses
                    found += [] if excuses else [f"writes to {name}"]
            everything = visit.everything
            for name, (pattern, roles, key) in secrets.items():
                if re.search(pattern, everything):
                    seen.add(name)
                    if role not in roles and not (key and re.search(rf"\$({key})", row.source)):
                        found.append(f"shows {name}")
            # The organiser has no bot, so no game of the league may say which cards were followed.
            if role == "organiser" and re.search(r"\$(ticket|rival|match)", row.source) and '"path":[' in everything:
                found.append("shows a path through a rival's cards")
            faults += [f"{row.text} as {role}: {fault}" for fault in found]

    assert not faults, "\n".join(faults)
    assert excused == set(WRITING_GETS)
    assert not untried(table), "add these to the table"
    # Those who may see a secret did, so the search for it works.
    assert seen == {name for name, (_pattern, roles, _key) in secrets.items() if roles}


def untried(table):
    """The routes, and the methods of class-based ones, that no row has."""
    tried = defaultdict(set)
    for row in table:
        tried[row.match.route].add(row.method)
    missing = []
    for route, view in routes():
        handled = getattr(view, "view_class", None)
        methods = {m for m in METHODS if hasattr(handled, m.lower()) and m.lower() in handled.http_method_names}
        if not route.startswith("admin/") and (not tried[route] or methods - tried[route]):
            missing.append((route, sorted(methods - tried[route])))
    return missing


def test_a_method_that_the_table_leaves_out_changes_nothing_and_opens_nothing(world):
    """A page's function takes any method that it doesn't turn away, so its rows alone don't cover it."""
    visitors, table = Visitors(world), list(rows(PAGES, world.values))
    listed = {(row.match.route, row.method) for row in table}
    faults = []
    for row in table:
        for method in {"GET", "POST"} - {method for route, method in listed if route == row.match.route}:
            listed.add((row.match.route, method))
            for role in {"visitor", "outsider", row.insider or "owner"}:
                visit = visitors.visit(role, method, row.url, row.body)
                opened = visit.answer == "yes" and row.expected[role] not in ("yes", "same")
                if visit.changed or opened or visit.status == 500:
                    faults.append(f"{method} in place of {row.text} as {role}: {visit.status}, {visit.changed=}")
    assert not faults, "\n".join(faults)


def test_the_staffs_pages_do_not_exist_for_anyone_else(world):
    visitors = Visitors(world)
    addresses = {re.sub(r"\(\?P<app_label>.*?\)", "accounts", route).rstrip("$") for route, _view in routes()}
    staffs = ["/" + re.sub(r"<.+?>", "1", address) for address in addresses if address.startswith("admin/")]
    assert len(staffs) > 20
    answers = {
        (role, visit.answer, visit.changed)
        for address in staffs
        for role in ROLES
        for method in ("GET", "POST")
        for visit in [visitors.visit(role, method, address, {})]
    }
    assert answers == {(role, "login" if role == "visitor" else "404", False) for role in ROLES}
