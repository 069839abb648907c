"""Every GET of the access table, in English and in German: only what people read may differ."""

import json
import re
from html.parser import HTMLParser

import pytest

from tests.safety.table import API, PAGES, rows
from tests.safety.visits import Visitors

pytestmark = pytest.mark.slow

# Attributes with no words in them. Those of data-* and a form's values are among these whenever they hold only figures.
FIGURES = re.compile(r"[-+\d.,%\s\u00a0\u202f]*\d[-+\d.,%\s\u00a0\u202f]*")
FOR_PEOPLE = {"aria-label", "aria-valuetext", "title", "alt", "placeholder"}


class Attributes(HTMLParser):
    """Those that a browser or a script reads a number from."""

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            is_figure = value and FIGURES.fullmatch(value) and name not in FOR_PEOPLE
            if is_figure or name in ("transform", "points", "viewbox", "style", "id", "href", "action", "hx-get"):
                self.found.append((tag, name, value))


def german_numbers(english, german):
    """A comma between digits, or a space before %, in an attribute that has none in English."""
    odd = re.compile(r"\d,\d|\d\s%")
    fair = {(tag, name) for tag, name, value in Attributes(english).found if odd.search(value or "")}
    return {each for each in Attributes(german).found if odd.search(each[2] or "") and each[:2] not in fair}


def skeleton(data, key=""):
    """JSON's keys and codes."""
    if isinstance(data, dict):
        return {name: skeleton(value, name) for name, value in data.items()}
    if isinstance(data, list):
        return [skeleton(each, key) for each in data[:1]]
    return data if key in ("code", "status", "kind", "slug", "card", "format", "role") else None


def in_both(visitors, row):
    for code in ("en-gb", "de"):
        for client in (*visitors.apis.values(), *visitors.browsers.values()):
            client.defaults["HTTP_ACCEPT_LANGUAGE"] = code
        yield visitors.visit(row.insider or "owner", row.method, row.url, row.body)


def test_no_page_has_a_german_number_where_a_machine_reads_it_and_each_has_the_switch(world):
    visitors, faults, pages = Visitors(world), [], 0
    for row in (row for row in rows(PAGES, world.values) if row.method == "GET"):
        english, german = in_both(visitors, row)
        faults += [f"{row.text}: {found}" for found in german_numbers(english.body, german.body)]
        if "no-store" not in german.headers["Cache-Control"] and german.body != english.body:
            faults.append(f"{row.text}: a cache would keep it through a change of language")
        if german.is_page and "<html" in german.body and row.match.view_name != "party:pad":
            pages += 1
            if '<html lang="de"' not in german.body or "Español" not in german.body:
                faults.append(f"{row.text}: no language, or no switch")
    assert not faults, "\n".join(faults)
    assert pages > 80


def test_a_german_number_would_be_found():
    page = '<svg><rect x="{}" data-odds="{}"/><polyline points="1,2 3,4"/></svg><p title="{}">'
    found = german_numbers(page.format("1.5", "50%", "0.5"), page.format("1,5", "50\u00a0%", "0,5"))
    assert found == {("rect", "x", "1,5"), ("rect", "data-odds", "50\u00a0%")}


def test_the_apis_keys_codes_headings_and_schema_are_the_same_in_german(world):
    visitors, faults, tables = Visitors(world), [], 0
    for row in (row for row in rows(API, world.values) if row.method == "GET"):
        english, german = (visit for visit in in_both(visitors, row))
        kind = english.headers.get("Content-Type", "")
        if row.match.view_name == "api:schema":
            is_same = english.body == german.body
        elif "csv" in kind:
            is_same, tables = english.body.splitlines()[0] == german.body.splitlines()[0], tables + 1
        else:
            is_same = "json" not in kind or skeleton(json.loads(english.body)) == skeleton(json.loads(german.body))
        faults += [] if is_same else [row.text]
    assert not faults, "\n".join(faults)
    assert tables >= 3
