import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import DESKTOP, PHONE, sign_in, sign_up

pytestmark = pytest.mark.slow


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_club_plays_a_season_while_the_projector_follows(site, open_page):
    organiser = open_page(DESKTOP, timezone_id="Europe/Lisbon")
    sign_up(organiser)
    organiser.goto("/leagues/")
    organiser.get_by_role("link", name="Start a league").click()
    organiser.get_by_label("League name").fill("<b>Robot</b> Club")
    organiser.get_by_label("All against all").check()
    organiser.get_by_label("The four house bots play too").check()
    expect(organiser.get_by_label("Time zone")).to_have_value("Europe/Lisbon")
    organiser.get_by_role("button", name="Start the league").click()
    organiser.get_by_role("link", name="Ladder", exact=True).click()
    organiser.get_by_role("link", name="Projector").click()
    expect(organiser.locator(".big-ladder li")).to_have_count(4)
    organiser.get_by_role("button", name="Join code").click()
    link = organiser.locator(".share a").get_attribute("href")

    player, phone = site.register(), open_page(PHONE)
    name = "W" * 60
    version = player.add_bot(name, program="enemy 1 2 3\n  yes: attack\n  no: turn-left")
    sign_in(phone, player.name)
    phone.goto(link)
    expect(phone.get_by_role("heading", name="<b>Robot</b> Club")).to_be_visible()
    phone.get_by_role("button", name="Join the league").click()
    phone.goto(f"/bots/{version['bot']}/")
    phone.get_by_role("button", name="Enter <b>Robot</b> Club").click()
    expect(phone.locator("tr.mine")).to_contain_text(name)
    expect(phone.locator("#my-entries .place")).to_be_visible()
    assert fits_the_screen(phone)
    expect(organiser.locator(".big-ladder li")).to_have_count(5)

    phone.locator("tr.mine a").click()
    expect(phone.get_by_role("img", name="Score")).to_be_visible()
    assert fits_the_screen(phone)
    phone.get_by_role("link", name="All its duels").click()
    expect(phone.locator(".head-to-head td a")).to_have_count(20)
    assert fits_the_screen(phone)
    phone.get_by_title("dodger – duelist").click()
    expect(phone.locator(".duel-odds dd")).to_have_text(["52.8%", "10.7%", "36.5%"])

    organiser.context.set_offline(True)
    expect(organiser.get_by_text("No connection")).to_be_visible()
    organiser.context.set_offline(False)
    expect(organiser.get_by_text("No connection")).to_be_hidden()
    organiser.get_by_role("link", name="Leave", exact=True).click()
    organiser.get_by_role("link", name="Seasons").click()
    organiser.once("dialog", lambda question: question.accept())
    organiser.get_by_role("button", name="Close the season now").click()
    expect(organiser.get_by_role("heading", name="Season 1: the final table")).to_be_visible()
    expect(organiser.locator(".ladder tbody tr")).to_have_count(5)
