import re

import pytest
from playwright.sync_api import expect

from robots.engine import HOUSE_BOTS, Program
from tests.fixtures.browser import DESKTOP, PHONE, sign_in
from tests.leagues.tournaments.live import ended, hold, league_of

pytestmark = pytest.mark.slow

# All but one walk into walls, so games are short and the winner is all but certain.
PROGRAMS = {"Sleeper": Program.from_text("rest")} | {
    f"<b>{step}": Program.from_text(step) for step in ("forward", "step-back", "step-left", "step-right")
}


def test_an_organiser_runs_a_secret_cup_and_reveals_it_to_the_final(site, open_page):
    organiser, page = site.register(), open_page(DESKTOP)
    slug = league_of(organiser, PROGRAMS)
    sign_in(page, organiser.name)
    page.goto(f"/leagues/{slug}/tournaments/")
    page.get_by_role("link", name="New tournament").click()
    expect(page.get_by_label("Time")).to_be_hidden()
    page.get_by_label("Keep the results secret").check()
    page.get_by_text("More choices").click()
    page.get_by_label("Games in each match").fill("2")
    page.get_by_role("button", name="Run now").click()
    expect(page.get_by_text("they are a secret")).to_be_visible()
    path = page.url.partition(f":{site.port}/")[2]
    winner = organiser.call("GET", path)["placings"][0]["bot_name"]

    page.get_by_role("link", name="Reveal round by round").click()
    expect(page.locator(".bracket .bye")).to_have_count(3)
    expect(page.locator(".bracket .wins")).to_have_count(0)
    for key, title in [("PageDown", "Quarter-finals · results"), ("ArrowRight", "Semi-finals · results")]:
        page.keyboard.press(key)
        expect(page.get_by_role("heading", name=title)).to_be_visible()
    expect(page.locator(".bracket .centre .wins")).to_have_count(0)
    page.get_by_role("link", name="Next round").click()
    page.get_by_role("link", name="Play the final").click()
    page.get_by_label("Speed").select_option("8")
    expect(page.get_by_role("heading", name="game 2 of 2")).to_be_visible()
    expect(page.get_by_label("Speed")).to_have_value("8")
    expect(page.get_by_role("heading", name="Final · results")).to_be_visible()
    assert organiser.call("GET", path)["secret"]

    with page.expect_response(lambda answer: answer.url.endswith("/show/") and "step=8" in answer.request.post_data):
        page.get_by_role("link", name="To the podium").click()
    expect(page.locator(".cup-podium .rank-1")).to_contain_text(winner)
    expect(page.locator(".cup-podium .rank-3").first).to_contain_text("<b>")
    assert not organiser.call("GET", path)["secret"]
    expect(page.locator(".confetti").first).to_be_attached()
    page.get_by_role("button", name="See all the results").click()
    expect(page.get_by_role("link", name="Watch the final")).to_be_visible()


def test_the_projectors_language_goes_along_to_the_reveal_and_out_of_it(site, open_page):
    organiser, page = site.register(), open_page(DESKTOP)
    slug = league_of(organiser, dict(list(PROGRAMS.items())[:2]))
    sign_in(page, organiser.name)
    page.goto(f"/leagues/{slug}/projector/?language=fr")
    page.locator("#weight-light").click()
    expect(page.locator("#weight-light")).to_have_attribute("aria-current", "true")
    ended(organiser, hold(organiser, slug, format="knockout", games=2, secret=True))
    page.locator("#cup-reveal").click()  # A poll has brought this link.
    expect(page.locator("#cup")).to_be_visible()
    expect(page.locator("#cup nav a").first).to_have_attribute("href", re.compile("language=fr$"))
    page.goto(f"{page.url}&step=99")
    page.locator("[name=leaving]").click()
    expect(page.locator(".menu")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "fr")


def test_every_format_fits_a_small_phone_and_leads_to_a_replay(site, open_page):
    organiser, page = site.register(), open_page(PHONE | {"viewport": {"width": 360, "height": 740}})
    slug = league_of(organiser, {name.ljust(60, "W"): program for name, program in HOUSE_BOTS.items()})
    sign_in(page, organiser.name)
    for format in ("knockout", "swiss", "round-robin", "melee"):
        path = hold(organiser, slug, format, games=2, name="W" * 60)
        ended(organiser, path)
        for end in ("entrants/1/", "rounds/1/1/", "projector/?step=2", "projector/?step=99", ""):
            page.goto(f"/{path}{end}")
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, (format, end)
        page.locator("a.bout, .cell a").first.click()
        page.get_by_role("button", name="One turn on").click()
        expect(page.locator("[data-turn]")).to_have_text("1")
