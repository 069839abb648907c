import io
import json
from copy import deepcopy

import pytest
from django.core.management import call_command

from tests.upgrades.compatibility import breaking_changes
from tests.upgrades.stored import RELEASES

FIRST = json.loads((RELEASES / "0.1.0" / "openapi.json").read_text())
GONE = object()
VERSION = ("paths", "/api/v1/versions/{id}/", "get")
NEW_BOT = ("schemas", "BotRequest")


@pytest.mark.slow
def test_the_schema_is_valid_and_breaks_no_client_of_an_earlier_release():
    printed = io.StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", "--format=openapi-json", stdout=printed)
    schema = json.loads(printed.getvalue())
    today = {"paths": schema["paths"], "schemas": schema["components"]["schemas"]}
    for release in RELEASES.iterdir():
        assert breaking_changes(json.loads((release / "openapi.json").read_text()), today) == [], release.name


def changed(path, value):
    schema = part = deepcopy(FIRST)
    for key in path[:-1]:
        part = part[key]
    if value is GONE:
        del part[path[-1]]
    else:
        part[path[-1]] = value
    return schema


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (VERSION, GONE, "it is gone"),
        ((*VERSION, "responses", "200"), GONE, "status 200 is gone"),
        ((*VERSION, "responses", "200", "content"), {}, "no longer application/json"),
        ((*VERSION, "parameters", 0, "schema", "type"), "integer", "changes its type"),
        (("paths", "/api/v1/accounts/", "post", "security"), [{"tokenAuth": []}], "other credentials"),
        (("schemas", "Version", "properties", "problems"), GONE, "problems is gone"),
        (("schemas", "Version", "required"), [], "no longer promised"),
        (("schemas", "Version", "properties", "number", "type"), "number", "number changes its type"),
        (("schemas", "Version", "properties", "number", "nullable"), True, "may be null"),
        (("schemas", "Version", "properties", "status", "enum"), ["ok", "lost"], "status changes its enum"),
        (("schemas", "Bot", "properties", "name"), GONE, "results[].name is gone"),
        ((*NEW_BOT, "required"), ["name", "colour"], "colour is now needed"),
        ((*NEW_BOT, "properties", "name", "maxLength"), 5, "changes its maxLength"),
        ((*NEW_BOT, "properties", "name", "enum"), ["Bolt"], "changes its enum"),
        (("schemas", "NewProgramRequest", "properties", "program"), {"type": "string"}, "other forms"),
    ],
)
def test_a_breaking_change_is_caught(path, value, fault):
    assert fault in " ".join(breaking_changes(FIRST, changed(path, value)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("paths", "/api/v1/new/"), {"get": {"responses": {}}}),
        ((*VERSION, "summary"), "Other words"),
        (("schemas", "Version", "properties", "colour"), {"type": "string"}),
        ((*NEW_BOT, "properties", "colour"), {"type": "string"}),
        ((*NEW_BOT, "properties", "name", "maxLength"), 500),
        ((*NEW_BOT, "required"), []),
    ],
)
def test_an_addition_is_allowed(path, value):
    assert breaking_changes(FIRST, changed(path, value)) == []
