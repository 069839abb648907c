import pytest
from playwright.sync_api import expect

from robots.engine import HOUSE_BOTS
from robots.languages import language
from tests.fixtures.browser import SMALLEST_PHONE

pytestmark = pytest.mark.slow


def test_the_editor_reads_any_language_and_writes_the_players(open_page):
    page, bot = open_page(SMALLEST_PHONE, locale="es-MX"), HOUSE_BOTS["dodger"]
    page.goto("/editor/")
    page.locator("details:has([data-text]) > summary").click()
    text = page.locator("[data-text]")
    text.fill(bot.to_text(language("fr")).upper())
    expect(page.locator(".spot")).to_have_count(bot.size)
    page.reload()
    expect(text).to_have_value(bot.to_text(language("es")))
    expect(page.locator(".spot").first).to_contain_text("¿1-3?")


def test_the_key_for_the_next_gap_also_lays_a_card_that_starts_with_it(open_page):
    page = open_page(SMALLEST_PHONE, locale="fr")
    page.goto("/editor/")
    top = page.locator(".spot").first
    top.click()
    top.press("n")
    expect(top).to_contain_text("Noter")


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_the_first_cards_and_the_way_to_more_fit_the_smallest_phone(open_page, code):
    page = open_page(SMALLEST_PHONE, locale=code)
    page.goto("/editor/")
    expect(page.locator("[data-more]")).to_be_visible()
    assert page.locator(".faces").evaluate("hand => hand.scrollWidth <= hand.clientWidth")
