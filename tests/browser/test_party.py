"""Whole party games, on a phone over plain HTTP."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import button, look, offs, on_server, set_up, skip_pauses
from tests.fixtures.browser import DESKTOP, SMALLEST_PHONE, sign_up

pytestmark = pytest.mark.slow


def test_a_team_game_takes_eleven_taps_and_survives_going_offline(open_page):
    page = open_page()
    skip_pauses(page)
    sign_up(page)
    set_up(page, ["Ann", "Ben", "Cléo"])
    assert not page.evaluate("isSecureContext")
    taps = ["Exact", "1 off", "Exact", "2 off", "Miss", "Exact", "Exact", "Exact", "1 off", "Exact", "Exact"]
    for number, label in enumerate(taps, 1):
        if number in (4, 8):
            page.context.set_offline(number == 4)
        if number == 7:
            expect(page.locator("#saved")).to_contain_text("Offline")
            expect(page.get_by_label("Chips: 12")).to_be_visible()
            page.wait_for_function("() => document.querySelector('.pilot use').getBBox().width > 0")
        expect(page.locator("#banner")).to_contain_text(f"Round {number} of 11")
        expect(button(page, label)).to_be_in_viewport(ratio=1)
        button(page, label).tap()
    expect(page.get_by_role("heading", name="Really great!")).to_be_visible()
    assert offs(page) == [0, 1, 0, 2, 3, 0, 0, 0, 1, 0, 0]
    assert on_server(page)["verdict"] == "really-great"
    button(page, "Same again").tap()
    expect(page.locator("#banner")).to_contain_text("Round 1 of 11")


def test_a_double_tap_scores_once_and_rounds_are_corrected_and_undone(open_page):
    page = open_page()
    set_up(page, ["Ann", "Ben"])
    button(page, "Exact").dblclick()
    assert offs(page) == [0]
    page.get_by_text("Speed, short or past").tap()
    for name in ("fast", "past", "2 off", "Miss", "Correct round 1. Chips: 3", "1 off"):
        button(page, name).tap()
    rounds = [(r["off"], r["speed"], r["side"]) for r in on_server(page)["rounds"]]
    assert rounds == [(1, None, None), (2, "fast", "past"), (3, None, None)]
    button(page, "Correct round 2. Chips: 1").tap()
    page.get_by_role("button", name="Undo round 2").tap()
    expect(page.locator("#banner")).to_contain_text("Round 2 of 11")
    assert offs(page) == [1, 3]


def test_a_versus_round_takes_one_tap_for_each_guesser(open_page):
    page, names = open_page(), ["Ann", "Ben", "<b>Cléo"]
    skip_pauses(page)
    set_up(page, names, "Versus")
    for number, robot in enumerate(names * 3):
        for name, label in zip(names, ["1 off", "Miss", "Exact"], strict=True):
            if name != robot:
                button(page.get_by_role("group", name=name, exact=True), label).tap()
            if (number, name) == (3, "Ben"):
                page.reload()
    expect(page.get_by_role("heading", name="<b>Cléo wins!")).to_be_visible()
    assert on_server(page)["scores"] == {"Ann": 9, "Ben": 3, "<b>Cléo": 12}
    expect(page.locator(".piles .chips")).to_have_text(["12", "9", "3"])


def test_a_whole_game_without_the_box_with_a_second_screen(open_page):
    page, screen = open_page(SMALLEST_PHONE, reduced_motion="reduce"), open_page(DESKTOP)
    skip_pauses(page)
    set_up(page, ["Ann", "Ben"], "No box")
    screen.goto(page.locator("a.address").get_attribute("href"))
    lessons = []
    for number in range(1, 12):
        expect(button(page, "Beep!")).to_be_enabled()
        expect(button(page, "Beep!")).to_be_in_viewport(ratio=1)
        expect(page.locator("#cue")).to_contain_text(f"Pass the phone to {'Ann' if number % 2 else 'Ben'}")
        target = look(page)
        expect(page.locator("#cue")).to_contain_text("Put the phone in the middle")
        button(page, "Beep!").tap()
        page.wait_for_timeout(300)
        button(page, "Beep!").tap()
        button(page, target).tap()
        if number == 1:
            expect(screen.locator("#cue")).to_have_text("Where did the robot stop?")
            expect(screen.locator(".secret, .lit")).to_have_count(0)
        button(page, "Go, robot!").tap()
        expect(page.locator(".truth")).to_have_text(f"It was the {target}!")
        lessons.append(page.locator("#cue").inner_text())
        if number == 1:
            expect(screen.locator(".stop.lit")).to_have_attribute("aria-label", target)
        button(page, "Next round" if number < 11 else "See the result").tap()
    for shown in (page, screen):
        expect(shown.get_by_role("heading", name="Out of this world!")).to_be_visible()
    assert all(played["seconds"] >= 0.3 for played in on_server(page)["rounds"])
    assert lessons[0].startswith("The trip took ")
    assert any(" s: at Ann's usual " in lesson for lesson in lessons)  # Six trips at three speeds.

    button(page, "Same again").tap()
    expect(screen.locator("#banner")).to_contain_text("Round 1 of 11")
    page.get_by_text("More", exact=True).click()
    page.get_by_role("button", name="Abandon").click()
    expect(screen.get_by_text("This game was abandoned.")).to_be_visible()


def test_back_reload_and_a_slow_answer_never_show_the_target(open_page):
    page = open_page(reduced_motion="reduce")
    set_up(page, ["Ann", "Ben", "Cléo"], "Versus", "No box")
    expect(button(page, "Beep!")).to_be_visible()
    table, target = page.locator(".table").inner_html(), look(page)
    for leave in (page.reload, lambda: (page.goto("/party/best-teams/"), page.go_back())):
        button(page, "Hold to look").hover()
        page.mouse.down()
        expect(page.locator(".secret")).to_have_text(target)
        leave()
        expect(button(page, "Beep!")).to_be_visible()
        assert page.locator(".table").inner_html() == table
        page.mouse.up()
    assert target.split()[0] not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    held = []
    page.route("**/peek/*", lambda route: held.append(route))
    button(page, "Hold to look").tap()
    while not held:
        page.wait_for_timeout(20)
    with page.expect_event("requestfinished", lambda request: "peek" in request.url):
        held[0].continue_()
    page.wait_for_timeout(100)
    assert page.locator(".table").inner_html() == table

    for name in ("We said the beeps", target):
        button(page, name).tap()
    expect(page.locator("#cue")).to_contain_text("Pass the phone to Cléo")
    expect(page.locator(".markers .face, .stop[aria-pressed=true]")).to_have_count(0)
    for name in (target, "Go, robot!", "Next round"):
        button(page, name).tap()
    assert on_server(page)["scores"] == {"Ann": 2, "Ben": 2, "Cléo": 2}


def test_a_second_screen_says_when_it_has_lost_the_game(open_page):
    page, screen, held = open_page(), open_page(DESKTOP), []
    set_up(page, ["Ann", "Ben"], "No box")
    screen.clock.install()
    screen.goto(page.locator("a.address").get_attribute("href"))
    screen.route("**/api/**", lambda route: held.append(route), times=1)
    while not held:
        screen.wait_for_timeout(50)
    screen.clock.run_for(10_000)
    expect(screen.locator("#connection > div")).to_contain_text("No connection")
    expect(screen.locator("#connection > div")).to_be_hidden()

    page.on("dialog", lambda question: question.accept())
    page.get_by_text("More", exact=True).click()
    page.get_by_role("button", name="Delete").click()
    expect(screen.locator("#connection > div")).to_contain_text("no longer here")
