"""The limits and headers that docs/guide/safety.md states are the ones in force."""

import re
from importlib import import_module

import pytest
from django.core.checks import run_checks

from tablebots.accounts.quotas import Quota
from tablebots.site.middleware import POLICY
from tests.fixtures.cast import api, pages
from tests.needs import ROOT

DOC = (ROOT / "docs/guide/safety.md").read_text()
MEGABYTE = 2**20


def quotas_in_the_code():
    for root, package in (ROOT / "platform", "tablebots"), (ROOT, "leagues"):
        for file in (root / package).rglob("*.py"):
            if re.search(r"\b(Cap|Rate|Quota)\(", file.read_text()):
                module = import_module(".".join(file.relative_to(root).with_suffix("").parts))
                yield from (value for value in vars(module).values() if isinstance(value, Quota))


def test_the_manual_lists_every_quota_with_its_default_and_window():
    listed = re.findall(r"^\| `([a-z-]+)` \| ([\d,]+) \| (?:(\d+) min )?\|", DOC, re.MULTILINE)
    actual = [
        (quota.name, f"{quota.default:,}", str(quota.window.seconds // 60) if hasattr(quota, "window") else "")
        for quota in {id(quota): quota for quota in quotas_in_the_code()}.values()
    ]
    assert sorted(listed) == sorted(actual)


def test_a_mistyped_quota_is_pointed_out(settings):
    settings.QUOTAS = {"bot": 5, "party-games": 5, "data-downloads": 5}
    [warning] = run_checks(tags=["quotas"])
    assert (warning.msg, warning.hint) == ('TABLEBOTS_QUOTAS: no quota is called "bot".', 'Did you mean "bots"?')


def test_pages_carry_the_manuals_policy_and_are_not_cached(owner):
    headers = pages(owner).get("/account/").headers
    assert f"Content-Security-Policy: {headers['Content-Security-Policy']}\n" in DOC
    assert "unsafe" not in POLICY
    assert headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("content_type", "length"), [("application/json", MEGABYTE + 1), ("multipart/form-data; boundary=x", 52 * MEGABYTE)]
)
def test_a_request_that_is_too_big_is_refused_unread(owner, content_type, length):
    claimed = {"content_type": content_type, "CONTENT_LENGTH": str(length)}
    answer = api(owner).post("/api/v1/bots/", "{}", **claimed)
    assert (answer.status_code, answer.json()["code"]) == (413, "too-big")
    page = pages(owner).post("/bots/new/", "{}", **claimed)
    assert (page.status_code, "up to 50 MB" in page.text) == (413, True)


def test_a_session_changes_nothing_without_the_csrf_token(owner):
    client = pages(owner)
    client.handler.enforce_csrf_checks = True
    page = client.post("/account/tokens/", {"name": "Forged"})
    assert (page.status_code, "reload it" in page.text) == (403, True)
    assert client.post("/api/v1/bots/", {"name": "Forged"}).status_code == 403
    assert not owner.tokens.exists()
    assert not owner.bots.exists()


@pytest.mark.parametrize(
    ("referer", "status"),
    [("http://testserver/party/", 302), ("http://example.invalid/", 400), ("//example.invalid/", 400), ("home", 400)],
)
def test_a_refusal_leads_back_only_to_a_page_of_this_site(owner, referer, status):
    assert pages(owner).post("/party/groups/new/", {"name": " "}, HTTP_REFERER=referer).status_code == status
