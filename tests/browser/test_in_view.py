"""On a small phone, every form's next step and its errors are in view, clear of the tab bar and all else."""

import re
from html.parser import HTMLParser
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import resolve

from tests.fixtures.browser import HOST, SMALLEST_PHONE, chromium, new_page
from tests.fixtures.cast import pages
from tests.safety.table import PAGES, rows
from tests.safety.world import build_world

pytestmark = pytest.mark.slow

PROBE = Path(__file__).with_name("in_view.js")
TAKES_ANY_TEXT = {"classes:paste"}
# A script sends the first. The second's page sends its form to "leagues:join".
WITH_NO_FORM = {"workshop:save", "leagues:join-link"}
VISITORS = ("owner", "organiser", "outsider", "visitor")


class Forms(HTMLParser):
    """Each form of a page, as its route and the names of its fields."""

    def __init__(self, address, html):
        super().__init__()
        self.address, self.found = address, []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.found.append([route_of(urljoin(self.address, attributes.get("action")))])
        elif tag in ("input", "select", "textarea") and attributes.get("type") != "hidden" and self.found:
            self.found[-1].append(re.sub(r"\d+", "", attributes.get("name", "")))


def route_of(address):
    return resolve(urlsplit(address).path).view_name


def every_form(world):
    """The first place at which each kind of form is met, among the pages of the access table."""
    table = [row for row in rows(PAGES, world.values) if row.insider and "." not in urlsplit(row.url).path]
    clients = {role: pages(user) for role, user in world.users.items()}
    forms = {}
    for row in table:
        # Some forms are only met in the answer to another.
        if not row.changes and (row.method == "GET" or row.body):
            for role in (role for role in VISITORS if row.expected[role] == "yes"):
                response = getattr(clients[role], row.method.lower())(row.url, row.body or None)
                if response.status_code == 200 and b"<main" in response.content:
                    for index, (route, *fields) in enumerate(Forms(row.url, response.text).found):
                        forms.setdefault((route, *dict.fromkeys(fields)), (role, row, index))
    right = {route_of(row.url): row.body for row in table if row.method == "POST" and row.body}
    return forms, right, {role: client.cookies.get("sessionid") for role, client in clients.items()}


def visit(page, row, session):
    page.context.clear_cookies()
    if session:
        page.context.add_cookies([{"name": "sessionid", "value": session.value, "domain": HOST, "path": "/"}])
    page.goto(row.url)
    if row.body:
        with page.expect_navigation():
            page.evaluate("(fields) => probe.send(fields)", row.body)


def faults_of_a_mistake(page, route, index, right):
    """None if there is nothing to type in this form."""
    if route == "workshop:editor":
        page.get_by_label("As text").evaluate("(box) => probe.type(box, 'attack')")
    if route in TAKES_ANY_TEXT or not page.evaluate("(given) => probe.spoil(...given)", [index, right]):
        return None
    page.wait_for_function("() => probe.answered()")
    return page.evaluate("probe.errorFaults()")


def test_every_forms_next_step_and_errors_are_in_view(live_server, transactional_db, photo_store, settings):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "http://testserver"
    forms, right, sessions = every_form(build_world())
    unmet = set(right) - WITH_NO_FORM - {route for route, *_ in forms}
    assert not unmet, "No page in the access table shows these routes' forms."
    site, faults, mistakes, shown = SimpleNamespace(port=urlsplit(live_server.url).port), [], 0, None
    with chromium() as browser:
        page = new_page(browser, site, SMALLEST_PHONE, faults=faults, reduced_motion="reduce")
        page.add_init_script(path=PROBE)
        page.on("dialog", lambda question: question.accept())
        for (route, *_), (role, row, index) in forms.items():
            if shown != (role, row):
                visit(page, row, sessions[role])
            found = page.evaluate("(index) => probe.walkThrough(index)", index)
            afterwards = faults_of_a_mistake(page, route, index, right.get(route, {}))
            shown = (role, row) if afterwards is None else None
            mistakes += afterwards is not None
            faults += [f"{route}, on {row.text.split()[2]}: {fault}" for fault in found + (afterwards or [])]
    assert not faults, "\n".join(faults)
    assert mistakes > 30
