import json
import zipfile

import httpx
import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import PHONE, sign_up
from tests.fixtures.cast import PASSWORD

pytestmark = pytest.mark.slow
NEW = "orange-brass-kettle"


def test_a_player_makes_a_token_changes_the_password_takes_their_data_and_leaves(open_page, site):
    page, account = open_page(PHONE), site.url + "/api/v1/account/"
    name = sign_up(page)
    page.locator(".me").click()
    page.get_by_role("link", name="API tokens").click()
    page.get_by_role("button", name="Make a token").click()
    token = {"Authorization": f"Token {page.get_by_label('Your new token').input_value()}"}
    assert httpx.get(account, headers=token, trust_env=False).json()["username"] == name

    page.locator(".me").click()
    page.get_by_role("link", name="Change password").click()
    for label, typed in ("Old password", PASSWORD), ("New password", NEW), ("New password again", NEW):
        page.get_by_label(label, exact=True).fill(typed)
    page.get_by_role("button", name="Show").first.click()
    expect(page.get_by_label("New password", exact=True)).to_have_attribute("type", "text")
    page.get_by_role("button", name="Change password").click()
    expect(page.get_by_role("status")).to_have_text("Your password is changed.")
    assert httpx.get(account, headers=token, trust_env=False).status_code == 401

    with page.expect_download() as download:
        page.get_by_role("link", name="Download all my data").click()
    assert json.loads(zipfile.ZipFile(download.value.path()).read("data.json"))["account"]["username"] == name

    page.goto("/editor/")
    page.locator('[data-lay="attack"]').click()
    assert "attack" in page.evaluate("JSON.stringify(localStorage)")
    page.locator(".me").click()
    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("Your password").fill(NEW)
    page.get_by_role("button", name="Delete my account for good").click()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
    page.wait_for_function("() => !JSON.stringify(localStorage).includes('attack')")
    assert site.visitor().post("tokens/", json={"username": name, "password": NEW}).status_code == 400


def test_back_does_not_show_the_last_players_page(open_page):
    page = open_page(PHONE)
    name = sign_up(page)
    page.locator(".me").click()
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    page.get_by_role("button", name="Log out").click()
    page.get_by_role("link", name="Log in").first.wait_for()
    page.go_back()
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()
