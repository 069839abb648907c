import pytest
from playwright.sync_api import expect

from robots.engine import GUARDS, Program, coach, trial
from tests.fixtures.browser import DESKTOP, SMALLEST_PHONE, sign_in

pytestmark = pytest.mark.slow
LEARNER = Program.from_text("enemy 1 2\n yes: attack\n no: forward")


@pytest.mark.parametrize(
    ("device", "motion"), [(SMALLEST_PHONE, "no-preference"), (DESKTOP, "reduce")], ids=["phone", "desktop"]
)
def test_the_coach_shows_a_lost_game_and_gives_its_change_only_on_request(open_page, site, device, motion):
    advice = coach(LEARNER, GUARDS)
    best, mistake = advice.hints[0], advice.mistakes[0]
    player = site.register()
    version = player.add_bot("Learner", program=LEARNER.to_json())
    page = open_page(device, reduced_motion=motion)
    sign_in(page, player.name)
    page.goto(f"/bots/{version['bot']}/")
    page.get_by_role("button", name="Ask the coach").click()
    expect(
        page.get_by_role("heading", name=f"A game that you lose to {list(GUARDS)[mistake.opponent]}")
    ).to_be_visible()
    expect(page.locator("robot-replay:not(.playing) [data-turn]")).to_have_text(str(mistake.turn))
    expect(page.locator(f'.mind:visible .lit[data-card="{best.place}"]')).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
    page.get_by_role("button", name="Next card").click()
    expect(page.locator(".culprit")).to_have_attribute("data-place", str(advice.hints[1].place))

    page.reload()
    expect(page.locator("[data-hint]")).to_have_count(0)
    page.get_by_role("button", name="Show me the change").click()
    expect(page.locator("[data-hint]")).to_contain_text(
        f"+{round(100 * best.score) - round(100 * advice.score)} points"
    )
    tried = page.get_by_role("link", name="Try it").get_attribute("href")
    page.goto(tried)
    expect(page.get_by_label("As text")).to_have_value(best.program.to_text())
    page.goto(f"/editor/?version={version['id']}")
    expect(page.get_by_label("As text")).to_have_value(LEARNER.to_text())

    page.goto(tried)
    expect(page.locator("[data-score] b")).to_have_text(f"{trial(best.program):.0%}")
    page.get_by_role("button", name="Save as a new version").click()
    expect(page.get_by_text("Saved as version 2.")).to_be_visible()
    newest = player.call("GET", f"bots/{version['bot']}/versions/")["results"][0]
    assert Program.from_json(newest["program"]) == best.program
