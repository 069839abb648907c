"""From the home page to the missions, with no account."""

import re

import pytest
from playwright.sync_api import expect

from robots.engine import Program
from robots.missions import CHAPTERS, MISSIONS
from tablebots.kit.portraits import EYES
from tests.fixtures.bench import build, expect_all_in_view, press, skip
from tests.fixtures.browser import SMALLEST_PHONE, sign_up
from vision.deck import program_png

pytestmark = pytest.mark.slow

COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def cheer(page):
    return page.get_by_role("heading", name="Mission done!")


def run_to_the_end(page):
    expect_all_in_view(page)
    button(page, "Run").tap()
    skip(page)
    expect(page.locator(".cheer").get_by_role("img", name="Stars: 3 of 3")).to_be_in_viewport(ratio=1)


def test_a_visitor_passes_the_first_chapter_by_touch_joins_and_still_has_the_stars(open_page):
    page = open_page(SMALLEST_PHONE)
    page.add_init_script(COUNT_NOTES)
    page.goto("/")
    board = page.locator(".showpiece .board")
    expect(board).not_to_have_attribute("aria-label", board.get_attribute("aria-label"))
    assert page.evaluate("notes") == 0
    assert len({heading.bounding_box()["height"] for heading in page.locator(".steps h2").all()}) == 1
    start = link(page, "Play your first mission")
    expect(start).to_be_in_viewport(ratio=1)
    start.tap()
    page.locator(".spot").wait_for()
    build(page, Program.from_text("forward"))
    button(page, "Run").tap()  # The third tap.
    expect(cheer(page)).to_be_visible()
    assert page.evaluate("notes") > 0

    for built_in in CHAPTERS[0].missions[1:]:
        link(page, "Next mission").tap()
        expect(page.get_by_role("heading", level=1)).to_have_text(built_in.mission.title)
        expect(page.locator("[data-lay]:not([hidden])")).to_have_count(len(built_in.mission.cards))
        if built_in.mission.opener:
            page.locator("[data-choices] button").first.tap()
            button(page, "Now my mission!").tap()
        if built_in.mission.starter:
            press(page.locator(".spot").first)
            button(page, "Remove").tap()
        if built_in.number == 2:
            with page.expect_response("**/tastes/"):
                button(page, "Mute").tap()
        build(page, built_in.solution)
        run_to_the_end(page)
        assert page.evaluate("notes") == 0

    page.goto("/missions/")
    link(page, "Join to keep them").tap()
    page.wait_for_url(re.compile("register"))
    sign_up(page)
    page.goto("/missions/")
    expect(page.get_by_text("Passed with 3 stars.")).to_have_count(len(CHAPTERS[0].missions))
    page.goto("/")
    link(page, f"Play mission {len(CHAPTERS[0].missions) + 1}").tap()
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")

    page.goto("/missions/")
    button(page, "Log out").tap()
    link(page, "Play your first mission").tap()
    expect(page.get_by_label("As text")).to_have_value("?\n")
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "false")


def test_a_player_dresses_their_robot_answers_on_paper_and_makes_that_answer_a_bot(open_page):
    page = open_page(SMALLEST_PHONE, reduced_motion="reduce")
    page.goto("/")
    expect(button(page, "Pause the fight")).to_have_attribute("aria-pressed", "true")
    sign_up(page)
    page.goto("/missions/")
    link(page, "My robot").tap()
    page.locator("label", has=page.get_by_label("One eye")).tap()
    one_eye = "circle[cx='32'][cy='32'][r='9']"
    assert 'cx="32" cy="32" r="9"' in EYES[2]
    expect(page.locator(f"[data-preview] {one_eye}")).to_have_count(1)
    button(page, "That's my robot!").tap()

    solution = MISSIONS["four-corners"].solution
    page.locator("a[href='/missions/four-corners/']").tap()
    expect(page.locator(f".board .seat-0 {one_eye}")).to_have_count(1)
    photo = {"name": "cards.png", "mimeType": "image/png", "buffer": program_png(solution)}
    page.locator("input[type=file]").first.set_input_files(photo)
    button(page, "Skip").tap()
    expect(cheer(page)).to_be_visible()
    attempts = page.evaluate("fetch('/api/v1/missions/four-corners/attempts/').then((answer) => answer.json())")
    assert [(row["source"], row["passed"]) for row in attempts["results"]] == [("photo", True)]

    link(page, "Make it a bot").tap()
    page.wait_for_url(re.compile("/editor/"))
    page.get_by_label("Your bot's name").fill("Cornerer")
    button(page, "Save my bot").tap()
    expect(page.get_by_text("Saved as version 1.")).to_be_visible()
    assert Program.from_text(page.locator("pre").first.text_content()) == solution
    expect(page.locator(".program .tree")).to_be_in_viewport()
    link(page, "Watch it fight").tap()
    expect(page.locator(f".board .seat-0 {one_eye}")).to_have_count(1)
    page.goto("/")
    expect(page.get_by_text(f"Next up: mission {MISSIONS['four-corners'].number + 1}")).to_be_visible()
