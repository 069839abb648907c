import re

import pytest
from playwright.sync_api import expect

from robots.engine import Program
from robots.languages import language
from robots.messages import word
from robots.missions import MISSIONS, ask, judge
from tablebots.kit.wording import say
from tests.fixtures.bench import choose, expect_all_in_view, expect_cards, lit_cards, press, skip, spot, type_cards
from tests.fixtures.browser import DESKTOP, SMALLEST_PHONE
from vision.deck import caption

pytestmark = pytest.mark.slow


def test_a_new_card_is_explained_before_it_is_asked_about_and_the_longest_words_fit_the_smallest_phone(open_page):
    page = open_page(SMALLEST_PHONE, reduced_motion="reduce")
    page.goto("/missions/behind-you/")
    expect(page.locator(".bubble")).to_contain_text("What will this robot do next?")
    expect(page.get_by_text("Is the wall ahead this many steps away?")).to_be_in_viewport(ratio=1)

    page.goto("/missions/the-boxer/")
    choose(page, "Run")
    skip(page)
    bubble = page.locator(".bubble")
    expect(page.locator(".bubble.bad")).to_contain_text("It works in 39 of 100 games. You need 60.")
    hints = [hint for built_in in MISSIONS.values() for hint in built_in.mission.hints]
    spilling = bubble.evaluate(
        """(bubble, hints) => hints.filter((hint) => {
          bubble.querySelector("[data-bubble]").innerHTML = "<p>Hint 2 of 2</p><p></p>";
          bubble.querySelector("p + p").textContent = hint;
          return bubble.scrollHeight > bubble.clientHeight;
        })""",
        [word(hint, language(code)) for hint in hints for code in ("en", "de", "es", "fr")],
    )
    assert not spilling


def test_a_broken_bot_is_run_to_the_turn_that_goes_wrong_and_mended_with_hints(open_page):
    mission = MISSIONS["four-corners"].mission
    page = open_page(SMALLEST_PHONE, reduced_motion="reduce")
    page.goto("/missions/four-corners/")
    expect(page.locator(".board .flag")).to_have_count(4)
    expect(page.locator("[data-lay]:visible")).to_have_count(len(mission.cards))
    for hint in mission.hints:
        expect(page.locator(".bubble")).not_to_contain_text(hint)
        choose(page, "Hint")
        expect(page.locator(".bubble")).to_contain_text(hint)

    halfway = Program.from_text("edge 1 2\n yes: turn-right\n no: forward")
    for program in (Program.from_text("edge 1\n yes: forward\n no: turn-right"), halfway):
        verdict = judge(mission, program)
        type_cards(page, program.to_text())
        choose(page, "Run")
        skip(page)
        expect(page.locator(".bubble.bad")).to_contain_text(say(verdict.failure.message))
        expect(page.locator(".bubble.bad")).to_contain_text(say(verdict.summary))
        expect(page.locator("[data-turn]")).to_have_text(str(verdict.failure.turn))
        path = verdict.failure.game.turns[verdict.failure.turn - 1][0].path
        assert lit_cards(page) == sorted(program.at(place).label.replace("-", " ").capitalize() for place in path)
        expect(page.locator(".spot.lit[aria-pressed=true]")).to_have_text(caption(program.at(path[-1]).card))
        expect_all_in_view(page)

    page.context.set_offline(True)
    choose(page, "Run")
    expect(page.locator(".bubble")).to_contain_text("can't reach the site")
    page.context.set_offline(False)
    for _ in range(2):  # The second tap offers other numbers.
        press(spot(page, "the top card"))
    choose(page, "1", "Run")
    skip(page)
    expect(page.get_by_role("heading", name="Mission done!")).to_be_focused()
    expect(page.locator(".board .flag.reached")).to_have_count(4)
    expect(page.get_by_role("img", name="Stars: 3 of 3")).to_have_count(2)
    choose(page, "Back to my cards")
    expect_cards(page, "edge 1\n  yes: turn-right\n  no: forward\n")


def test_a_mission_with_an_opener_is_played_by_keyboard_and_told_in_words(open_page):
    built_in = MISSIONS["round-the-corner"]
    question = ask(built_in.mission)
    page = open_page(DESKTOP, reduced_motion="reduce")
    page.goto("/missions/round-the-corner/")
    expect(page.get_by_role("status").filter(has_text="What will this robot do next?")).to_be_visible()
    answer = page.get_by_role("button", name=caption(question.answer), exact=True)
    for _ in range(30):
        page.keyboard.press("Tab")
        if answer.evaluate("button => button === document.activeElement"):
            break
    page.keyboard.press("Enter")
    expect(page.locator(".bubble")).to_contain_text("Yes, that's it!")
    page.keyboard.press("Enter")
    board = page.get_by_role("img", name="The arena")
    told = "Your robot is in column 1, row 5, facing up, with 5 life. A flag is in column 5, row 1."
    expect(board).to_have_accessible_name(re.compile(re.escape(told)))

    for key in ("a", "e", "1", "ArrowDown", "t", "ArrowRight", "f"):  # This mission has no "attack".
        page.keyboard.press(key)
    expect_cards(page, built_in.solution.to_text())
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("status").filter(has_text="It works!")).to_be_visible()
    expect(board).to_have_accessible_name(re.compile("Your robot is in column 5, row 1, facing right, with 5 life.$"))
    page.keyboard.press("Tab")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(list(MISSIONS.values())[built_in.number].mission.title)
