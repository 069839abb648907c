"""What pages do when the site is out of reach, or no longer has what they ask for."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.bench import type_cards
from tests.fixtures.browser import DESKTOP, sign_in, sign_up

pytestmark = pytest.mark.slow

SHOW = """(shown) => {
  Object.defineProperty(document, "hidden", { value: !shown, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def banner(page):
    return page.locator("#connection > div")


def open_projector(open_page, site):
    """A private league's projector, on a clock that the test winds on."""
    player = site.register()
    slug = player.call("POST", "leagues/", {"name": f"Club of {player.name}", "visibility": "private"})["slug"]
    page = open_page(DESKTOP)
    sign_in(page, player.name)
    page.clock.install()
    page.goto(f"/leagues/{slug}/projector/")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    settle(page)
    return page, player, slug


def settle(page):
    expect(page.locator(".htmx-request:not(.htmx-added)")).to_have_count(0)


def asked_within(page, seconds, ending="/projector/"):
    """How often htmx asks for an address while the clock runs on."""
    page.evaluate("""() => {
      window.asked = [];
      document.addEventListener("htmx:beforeSend", (window.note ??= ({ detail }) => asked.push(detail.pathInfo)));
    }""")
    for _ in range(seconds):
        page.clock.run_for(1000)
        settle(page)
    return sum(path["requestPath"].endswith(ending) for path in page.evaluate("asked"))


def test_a_poll_backs_off_from_any_failure_shows_one_banner_and_recovers(open_page, site):
    page, _, _ = open_projector(open_page, site)
    ladder = page.locator("#live-ladder").inner_text()
    page.evaluate(SHOW, False)
    assert asked_within(page, 5) == 0
    page.evaluate(SHOW, True)
    assert asked_within(page, 4) == 2

    # The page's other poll works all along, and must not take the banner away.
    page.route("**/projector/", lambda route: route.fulfill(status=502, body="Bad gateway"))
    assert 4 <= asked_within(page, 24) <= 6
    expect(banner(page)).to_contain_text("The site is having trouble")
    expect(banner(page)).to_be_in_viewport(ratio=1)
    for status in (200, 404):
        page.route("**/projector/", lambda route, _, status=status: route.fulfill(status=status, body="Wi-Fi login"))
        page.get_by_role("button", name="Try now").click()
        settle(page)
        expect(banner(page)).to_contain_text("No connection")
    assert page.locator("#live-ladder").inner_text() == ladder

    page.unroute("**/projector/")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(banner(page)).to_be_hidden()
    assert asked_within(page, 4) == 2


def test_a_poll_stops_and_says_why_when_its_session_or_its_row_has_gone(open_page, site):
    page, player, slug = open_projector(open_page, site)
    ladder, cookies = page.locator("#live-ladder").inner_text(), page.context.cookies()
    page.context.clear_cookies()
    assert asked_within(page, 8) == 1
    expect(banner(page)).to_contain_text("no longer logged in")
    assert page.locator("#live-ladder").inner_text() == ladder

    page.context.add_cookies(cookies)
    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    player.call("DELETE", f"leagues/{slug}/")
    assert asked_within(page, 8) == 1
    expect(banner(page)).to_contain_text("no longer here")


def test_a_hung_request_is_given_up_and_a_players_own_change_waits_for_the_button(open_page, site):
    player, page, held = site.register(), open_page(), []
    version = player.add_bot("Learner", program="attack")
    sign_in(page, player.name)
    page.route("**/practice/*/", lambda route: held.append(route), times=1)
    page.goto(f"/bots/{version['bot']}/")
    expect(banner(page)).to_contain_text("No connection")
    expect(page.locator(".matchup").first).to_be_visible()
    expect(banner(page)).to_be_hidden()

    page.route("**/coach/*/", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Ask the coach").click()
    expect(banner(page)).to_contain_text("did not get through")
    page.evaluate("dispatchEvent(new Event('online'))")
    assert not page.locator(".htmx-request").count()
    page.get_by_role("button", name="Try now").click()
    expect(page.get_by_text("In your trial against the guards")).to_be_visible()
    expect(banner(page)).to_be_hidden()


def test_the_editors_odds_and_typed_text_catch_up_after_a_proxys_error(open_page):
    page = open_page(DESKTOP)
    sign_up(page)
    page.goto("/editor/")
    for address in ("**/editor/read/", "**/practice/"):
        page.route(address, lambda route: route.fulfill(status=502, body="Bad gateway"), times=2)
    page.get_by_text("Your chance against each bot").click()
    type_cards(page, "attack")
    expect(banner(page)).to_contain_text("Your cards are kept")
    expect(page.locator("[data-score] b")).to_contain_text("%")
    expect(page.get_by_role("img", name="Wins 99.2%, draws")).to_be_visible()
    expect(banner(page)).to_be_hidden()
