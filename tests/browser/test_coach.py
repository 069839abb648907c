import pytest
from playwright.sync_api import expect

from robots.engine import HOUSE_BOTS, Program, coach, trial
from tests.fixtures.browser import DESKTOP, PHONE, sign_in

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_coachs_best_hint_is_tried_with_one_click_and_saved(open_page, site, device):
    program = HOUSE_BOTS["dodger"]
    best = coach(program).hints[0]
    player = site.register()
    version = player.add_bot("Learner", program=program.to_json())
    page = open_page(device)
    sign_in(page, player.name)
    page.goto(f"/bots/{version['bot']}/")
    page.get_by_role("button", name="Ask the coach").click()
    expect(page.get_by_role("progressbar", name="How far the coach is")).to_be_visible()
    hint = page.locator("[data-hint]").first
    expect(hint).to_contain_text(f"+{100 * best.gain:.2f} points")
    assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]

    page.reload()
    hint.get_by_role("link", name="Try it").click()
    expect(page.get_by_label("As text")).to_have_value(best.program.to_text())
    expect(page.locator("[data-score] b")).to_have_text(f"{trial(best.program):.0%}")
    page.get_by_role("button", name="Save as a new version").click()
    expect(page.get_by_text("Saved as version 2.")).to_be_visible()
    newest = player.call("GET", f"bots/{version['bot']}/versions/")["results"][0]
    assert Program.from_json(newest["program"]) == best.program
