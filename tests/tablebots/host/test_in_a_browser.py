"""The host's first visit. The site-wide browser tests miss this page, as their site is a hosted one."""

import zipfile
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tablebots.host import access
from tests.browser.test_accessibility import faults_on
from tests.fixtures.browser import SMALLEST_PHONE, chromium, new_page
from tests.fixtures.cast import PASSWORD
from tests.tablebots.host.laptop import CABLE, WIFI

pytestmark = pytest.mark.slow


def test_the_host_lets_a_tablet_in_becomes_staff_and_downloads_a_backup(live_server, transactional_db, laptop):
    laptop.found, port, faults = [CABLE, WIFI], urlsplit(live_server.url).port, []
    with chromium() as browser:
        page = new_page(browser, SimpleNamespace(port=port), SMALLEST_PHONE, faults=faults, reduced_motion="reduce")
        page.goto(f"http://127.0.0.1:{port}{access.path_with_key()}")
        assert "key" not in page.url
        expect(page.get_by_role("switch")).to_be_in_viewport()
        page.get_by_role("switch", name="Let tablets in", checked=False).click()
        page.get_by_role("button", name="192.168.1.5 (Wi-Fi)").click()
        expect(page.get_by_role("link", name="http://192.168.1.5:8000/")).to_be_visible()
        faults += faults_on(page)

        page.get_by_label("Player name").fill("hana")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_role("button", name="Make me staff").click()
        page.get_by_label("Your password").fill(PASSWORD)
        laptop.reach.note_visit("192.168.1.20")
        expect(page.get_by_text("1 device has got through")).to_be_visible()
        faults += faults_on(page)
        with page.expect_download() as download:
            page.get_by_role("button", name="Download a backup").click()
        assert b"hana" in zipfile.ZipFile(download.value.path()).read("tables/accounts_user.jsonl")
        expect(page.get_by_label("Your password")).to_be_empty()

        page.once("dialog", lambda question: question.accept())
        page.get_by_role("switch", checked=True).click()
        expect(page.get_by_role("switch", checked=False)).to_be_visible()
    assert (faults, laptop.listening) == ([], [])
