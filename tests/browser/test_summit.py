import pytest
from playwright.sync_api import expect

from tests.browser.test_leagues import fits_the_screen
from tests.fixtures.browser import DESKTOP, SMALLEST_PHONE, sign_in, sign_up
from tests.leagues.summit.field import MIDDLE_LEADER
from tests.robots.engine.guard_recipes import LOOKOUT, RESTER

pytestmark = pytest.mark.slow


def test_a_child_gets_past_the_guards_to_a_seat_and_a_lightweight_trophy(site, open_page):
    organiser = open_page(DESKTOP)
    sign_up(organiser)
    organiser.goto("/leagues/new/")
    organiser.get_by_label("League name").fill("Hill Club")
    organiser.get_by_label("Public").check()
    expect(organiser.get_by_label("Summit scoring:")).to_be_checked()
    organiser.get_by_role("button", name="Start the league").click()
    organiser.get_by_role("link", name="Ladder", exact=True).click()
    ladder, slug = organiser.url, organiser.url.split("/")[-2]
    organiser.get_by_role("link", name="Meet the guards").click()
    expect(organiser.locator(".guard")).to_have_count(12)

    rival, child, phone = site.register(), site.register(), open_page(SMALLEST_PHONE)
    rival.enter(rival.add_bot("W" * 60, program=MIDDLE_LEADER.to_json()), slug)
    first = child.add_bot("Pip", program=LOOKOUT.to_json())
    child.enter(first, slug)
    child.settled_standings(slug)
    sign_in(phone, child.name)
    phone.goto(ladder)
    expect(phone.locator("tr.mine")).to_contain_text("3 cards")
    expect(phone.locator(".ladder tbody tr").first).to_be_in_viewport()  # Its height depends on a random name.
    expect(phone.get_by_role("link", name="Watch Pip")).to_be_in_viewport(ratio=1)
    assert fits_the_screen(phone)
    in_spanish = open_page(SMALLEST_PHONE, locale="es")
    in_spanish.context.add_cookies(phone.context.cookies())
    in_spanish.goto(ladder)
    expect(in_spanish.locator(".ladder thead")).to_contain_text("Puntuación")
    assert in_spanish.locator(".ladder tbody th").first.bounding_box()["width"] > 150
    phone.locator("tr.mine a").click()
    expect(phone.locator("#guards li")).to_have_count(12)
    expect(phone.locator("#seat")).to_contain_text("A seat is free!")
    assert fits_the_screen(phone)
    entry = phone.url

    phone.locator("#leaders .unbeaten a").click()
    expect(phone.locator(".duel-odds dd")).to_have_count(3)
    phone.get_by_role("link", name="Watch a replay").click()
    expect(phone.locator("robot-replay")).to_be_visible()

    child.enter(child.call("POST", f"bots/{first['bot']}/versions/", {"program": RESTER.to_json()}), slug)
    phone.goto(entry)
    expect(phone.locator("#seat")).to_contain_text("It is a leader!")
    expect(phone.locator("#seat")).to_contain_text("This is its personal best")
    expect(phone.locator("#leaders")).to_contain_text("1 of 1 beaten")
    phone.goto(ladder)
    expect(phone.locator("tr.mine")).to_contain_text("Beats no. 1")
    phone.locator("#weight-light").click()
    expect(phone.locator(".ladder .place")).to_have_text(["1"])

    organiser.get_by_role("link", name="Seasons").click()
    organiser.once("dialog", lambda question: question.accept())
    organiser.get_by_role("button", name="Close the season now").click()
    organiser.locator("#weight-light").click()
    expect(organiser.locator(".ladder tbody tr")).to_contain_text(["Lightweight"])
