"""Schemathesis against the site's own schema, in process.

Random ids would meet nothing but 404s, so each operation borrows its ids, its caller and a working body from its row in
the access table. Each request is undone, so that none takes away what the next one needs.
"""

import os
from collections import Counter
from dataclasses import dataclass
from urllib.parse import urlencode

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.errors import FailureGroup
from schemathesis.specs.openapi import checks

from tablebots.accounts.tokens import issue_token
from tests.safety.table import API, PAGES, rows
from tests.safety.visits import Visitors, undone
from tests.safety.world import SEATED_COOKIE

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 15))  # For each operation, of valid and of invalid input.
# Values that random search is slow to find. Each is tried in each field of each body and query.
EDGES = [
    None,
    "",
    "\0",
    "\ud800",
    "x" * 300,
    -1,
    2**63,
    1e308,
    [[]],
    {"": None},
    "0001-01-01T00:00+23:59",
    "9999-12-31",
]

TYPED = ["\0", "9" * 5000, "-1", "²", "9999-12-31"]
# Names that pages read from their queries.
ASKED = "page q row column round game seed seat next only from variant version bot entry league player team draft house"


@pytest.fixture
def site_in_process(world):
    """As Django's own test client does, keep the test's connection open between requests."""
    handler = WSGIHandler()

    def application(environ, start_response):
        with undone():
            response = handler(environ, start_response)
            try:
                return list(response)
            finally:
                response.close()

    for signal in request_started, request_finished:
        signal.disconnect(close_old_connections)
    yield application
    for signal in request_started, request_finished:
        signal.connect(close_old_connections)


@dataclass
class Target:
    operation: object
    row: object
    token: str
    faults: dict
    statuses: Counter

    @property
    def ids(self):
        return {
            name: str(value) for name, value in self.row.match.kwargs.items() if f"{{{name}}}" in self.operation.path
        }

    def send(self, case):
        response = case.call(headers={"Authorization": f"Token {self.token}"}, cookies=dict([SEATED_COOKIE.split("=")]))
        self.statuses[response.status_code] += 1
        try:
            case.validate_response(response, checks=CHECKS)
        except FailureGroup as group:
            for failure in group.exceptions:
                request = ascii([case.path_parameters, case.query, case.body])[:300]
                self.faults.setdefault((self.operation.label, failure.title), f"{request} {failure.message[:400]}")
        return response

    def send_as_in_the_table(self, *, query=None, ids=None, **fields):
        body = {"body": self.row.body | fields, "media_type": "application/json"} if self.operation.body else {}
        return self.send(self.operation.Case(path_parameters=self.ids | (ids or {}), query=query, **body))

    def try_edges(self):
        for field in self.body_fields():
            for value in EDGES:
                self.send_as_in_the_table(**{field: value})
        for value in "\0", "-1", "9" * 30:
            for parameter in self.operation.query:
                self.send_as_in_the_table(query={parameter.name: value})
        for name in self.ids:
            if isinstance(self.row.match.kwargs[name], int):
                for value in 0, 2**31, 10**30:
                    self.send_as_in_the_table(ids={name: value})

    def body_fields(self):
        content = self.operation.definition.raw.get("requestBody", {}).get("content", {})
        name = content.get("application/json", {}).get("schema", {}).get("$ref", "").rpartition("/")[2]
        return self.operation.schema.raw_schema["components"]["schemas"].get(name, {}).get("properties", {})

    def fuzz(self, mode):
        has_input = self.operation.body or len(self.operation.query) > 1
        quiet = {"suppress_health_check": list(HealthCheck), "phases": [Phase.generate]}

        @settings(max_examples=EXAMPLES if has_input else max(EXAMPLES // 5, 1), **quiet)
        @given(self.operation.as_strategy(generation_mode=mode), st.randoms(use_true_random=True))
        def run(case, luck):
            if luck.random() < 0.8:
                case.path_parameters = self.ids
            if isinstance(case.body, dict):
                case.body |= {field: value for field, value in self.row.body.items() if luck.random() < 0.6}
            self.send(case)

        run()


def row_for(operation, table):
    def shape(route):
        return [part if not set(part) & set("<{") else "" for part in route.strip("/").split("/")]

    wanted = (operation.method.upper(), shape(operation.path))
    return next(row for row in table if row.insider and (row.method, shape(row.match.route)) == wanted)


@pytest.mark.slow
def test_no_request_gets_a_server_error_or_an_answer_that_breaks_the_schema(world, site_in_process):
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", site_in_process)
    tokens = {role: issue_token(user=user) for role, user in world.users.items() if user}
    table, faults, statuses = list(rows(API, world.values)), {}, Counter()
    operations = [result.ok() for result in schema.get_all_operations()]
    for operation in operations:
        row = row_for(operation, table)
        target = Target(operation, row, tokens[row.insider], faults, statuses)
        assert target.send_as_in_the_table().status_code < 300, row.text
        target.try_edges()
        target.fuzz(schemathesis.GenerationMode.POSITIVE)
        if operation.body:
            target.fuzz(schemathesis.GenerationMode.NEGATIVE)
    print(f"{len(operations)} operations, {statuses.total()} requests: {sorted(statuses.items())}")
    assert not faults, "\n".join(f"{label}: {title}: {detail}" for (label, title), detail in faults.items())


@pytest.mark.slow
def test_no_odd_value_in_a_pages_form_or_query_gets_a_server_error(world):
    visitors, faults = Visitors(world), []
    for row in rows(PAGES, world.values):
        for value in TYPED if row.insider else ():
            tries = [(row.url, row.body | {field: value}) for field in row.body]
            if row.method == "GET" and "?" not in row.url:
                tries.append((f"{row.url}?{urlencode(dict.fromkeys(ASKED.split(), value))}", {}))
            for url, body in tries:
                if visitors.visit(row.insider, row.method, url, body).status == 500:
                    faults.append(f"{row.text} with {value!r:.12}: {body!r:.100}")
    assert not faults, "\n".join(faults)
