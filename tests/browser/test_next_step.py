"""From an invitation to a place on the ladder, on the smallest phone and with no scrolling."""

import pytest
from playwright.sync_api import expect

from robots.engine import Program
from tests.fixtures.browser import SMALLEST_PHONE, sign_in, sign_up
from tests.fixtures.photos import SAMPLE

pytestmark = pytest.mark.slow

ROWS = 9
TALL = Program.from_text(
    "".join(f"threatened\n{' ' * row}yes: rest\n{' ' * row}no: " for row in range(1, ROWS + 1)) + "attack"
)


def uncovered(part):
    expect(part).to_be_in_viewport(ratio=1)
    return part.evaluate("""(part) => {
        const { x, width, top, bottom } = part.getBoundingClientRect();
        const face = part.closest("svg") ?? part;
        return [top + 2, bottom - 2].every((y) => face.contains(document.elementFromPoint(x + width / 2, y)));
    }""")


def press_below_the_first_card(page, step):
    page.locator("#ladders:not([hx-get])").wait_for(state="attached")  # While it waits for a score, it is replaced.
    assert uncovered(page.locator('.program [data-card="0"]'))
    assert uncovered(step)
    assert page.evaluate("scrollY") == 0
    step.tap()


def test_a_second_member_gets_from_the_link_to_the_ladder(site, open_page):
    founder, phone = site.register(), open_page(SMALLEST_PHONE)
    league = founder.call("POST", "/leagues/", {"name": "Our Family"})
    phone.goto(f"/join/{league['join_code']}/")
    assert uncovered(phone.get_by_text("You are invited to a league."))
    phone.get_by_role("link", name="Make an account").tap()
    expect(phone.get_by_text("You are invited to a league.")).to_be_visible()
    sign_up(phone, path=phone.url)
    phone.get_by_role("button", name="Join the league").tap()
    expect(phone.get_by_text("Welcome to Our Family!")).to_be_visible()
    phone.goto("/bots/new/")
    phone.get_by_label("Name your bot").fill("Bolt")
    phone.get_by_label("Take a photo").set_input_files(SAMPLE.path)
    phone.get_by_role("button", name="Read my cards").tap()
    press_below_the_first_card(phone, phone.get_by_role("button", name="Enter Our Family"))
    expect(phone.locator("tr.mine")).to_contain_text("Bolt")


def test_a_tall_bot_shows_its_top_card_and_its_way_onto_the_ladder(site, open_page):
    player, phone = site.register(), open_page(SMALLEST_PHONE)
    slug = player.call("POST", "/leagues/", {"name": "Club", "scoring": "everyone", "entries_per_player": 1})["slug"]
    first, other = (player.add_bot(name, program=TALL.to_json()) for name in ("Bolt", "Nut"))
    sign_in(phone, player.name)
    phone.goto(f"/bots/{first['bot']}/")
    press_below_the_first_card(phone, phone.get_by_role("button", name="Enter Club"))
    expect(phone.locator("tr.mine")).to_contain_text("Bolt")

    player.call("POST", f"/bots/{first['bot']}/versions/", {"program": TALL.children[1].to_json()})
    phone.goto(f"/bots/{first['bot']}/")
    press_below_the_first_card(phone, phone.get_by_role("button", name="Replace version 1 with version 2"))
    expect(phone.get_by_text("Bolt is in!")).to_be_visible()
    phone.goto(f"/bots/{first['bot']}/")
    expect(phone.locator(".next-step")).to_have_count(0)

    phone.goto(f"/bots/{other['bot']}/")
    press_below_the_first_card(phone, phone.get_by_role("link", name="Put it on a ladder"))
    assert uncovered(phone.locator(f"#offer-{slug}").get_by_role("button", name="Enter in place of Bolt"))
