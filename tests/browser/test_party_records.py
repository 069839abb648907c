"""Putting a group's records right, and taking them in and out, on a phone."""

from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.party import button, on_server, set_up
from tests.fixtures.browser import SMALLEST_PHONE, sign_up

pytestmark = pytest.mark.slow

EXPORT = Path(__file__).parents[1] / "tablebots/party/exported_by_0.1.0/group.json"
LONG_NAMES = ["Maximiliane", "Konstantinos", "Bo"]
LINES_OF_EACH = """names => names.map((name) => {
  const range = new Range();
  range.selectNodeContents(name);
  return range.getClientRects().length;
})"""


def link(page, name):
    return page.get_by_role("link", name=name)


def test_a_family_far_from_the_server_imports_corrects_merges_and_shares(open_page):
    zone = ZoneInfo("Etc/GMT+12" if datetime.now(ZoneInfo("UTC")).hour < 11 else "Pacific/Kiritimati")
    today = datetime.now(zone).date()
    page = open_page(SMALLEST_PHONE, timezone_id=zone.key)
    sign_up(page)
    page.on("dialog", lambda question: question.accept())
    set_up(page, LONG_NAMES, "Versus")
    assert on_server(page)["played_on"] == today.isoformat()
    assert page.locator(".guesser bdi").evaluate_all(LINES_OF_EACH) == [1, 1]

    link(page, "Change the date, place or note").tap()
    page.get_by_label("When did you play?").fill((today + timedelta(days=1)).isoformat())
    assert page.get_by_label("When did you play?").evaluate("day => day.validity.rangeOverflow")
    page.get_by_label("When did you play?").fill("2024-01-31")
    page.get_by_label("Where?").fill("The shed")
    button(page, "Save").tap()
    expect(page.get_by_text("31 Jan 2024 · The shed")).to_be_visible()

    link(page, "Our table").tap()
    expect(page.locator(".tile")).to_have_count(3)
    assert page.locator(".tile bdi").evaluate_all(LINES_OF_EACH) == [1, 1, 1]
    link(page, "History").tap()
    link(page, "Import games").tap()
    page.get_by_label("Choose a file").set_input_files(EXPORT)
    button(page, "Check the file").tap()
    expect(page.get_by_text("8 new games")).to_be_visible()
    button(page, "Import").tap()
    expect(page.locator("a.panel")).to_have_count(9)

    link(page, "Records").tap()
    expect(page.locator(".wins-table")).to_be_visible()
    records = page.url
    for language in "es", "fr", "en":  # Their headings are longer than the German ones.
        page.goto(f"{records}?language={language}")
        expect(page.locator(".wins-table")).to_be_visible()
        assert page.locator(".wins-table").evaluate("table => table.offsetWidth <= table.parentElement.clientWidth")

    link(page, "Players").tap()
    link(page, "Ann").tap()
    page.get_by_label("is the same person as").select_option(label="Maximiliane")
    button(page, "Merge them").tap()
    expect(page.get_by_text("Maximiliane now has all their games.")).to_be_visible()
    link(page, "Records").tap()

    link(page, "History").tap()
    page.locator("a.panel", has_text="4 : 9 : 16 : 7").tap()
    link(page, "Change the chips").tap()
    page.get_by_label("Maximiliane's chips").fill("20")
    button(page, "Save").tap()
    link(page, "Picture").tap()
    expect(page.get_by_alt_text("Maximiliane wins! · 20 chips")).to_be_visible()
    page.get_by_label("Show names").uncheck()
    expect(page.get_by_alt_text("We have a winner!")).to_be_visible()
    with page.expect_download() as saved:
        link(page, "Save the picture").tap()
    with Image.open(saved.value.path()) as picture:
        assert (picture.format, picture.size) == ("PNG", (1080, 1080))
        assert (255, 147, 48) in {colour for _count, colour in picture.convert("RGB").getcolors(10**6)}  # A fox's fur.
