import pytest
from playwright.sync_api import expect

from robots.engine import HOUSE_BOTS, odds, play
from tests.fixtures.browser import DESKTOP, PHONE
from tests.fixtures.photos import SAMPLE

pytestmark = pytest.mark.slow
both_widths = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])

PROGRAMS = [HOUSE_BOTS["veteran"], HOUSE_BOTS["dodger"]]
LINK = "/simulator/?bot=veteran&bot=dodger&seed=3"
GAME = play(PROGRAMS, seed=3)
ON_THE_BOARD = """() => [...document.querySelectorAll("[data-robot]")].map((robot) => {
  const place = new DOMMatrix(getComputedStyle(robot).transform);
  const turn = new DOMMatrix(getComputedStyle(robot.querySelector("[data-body]")).transform);
  const heading = "NESW".at(Math.round(Math.atan2(turn.b, turn.a) / (Math.PI / 2)));
  return [(place.e - 50) / 100, (place.f - 50) / 100, heading, robot.querySelectorAll(".heart:not(.lost)").length];
})"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_turn(page, turn, *, following=0):
    expect(page.locator("[data-turn]")).to_have_text(str(turn))
    page.evaluate("Promise.all(document.querySelector('.board').getAnimations({subtree: true}).map((a) => a.finished))")
    moves = GAME.turns[turn - 1]
    assert page.evaluate(ON_THE_BOARD) == [[move.x, move.y, move.heading, move.life] for move in moves]
    lit = page.locator(".mind:visible .lit[data-card]").evaluate_all("cards => cards.map((card) => +card.dataset.card)")
    assert lit == list(moves[following].path)


def fits(page, device):
    return page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]


@both_widths
def test_a_replay_plays_pauses_steps_and_scrubs(open_page, device):
    page = open_page(device)
    page.goto(LINK)
    expect(page.locator("[data-turn]")).not_to_have_text("0")
    press(page, "Pause")
    press(page, "Back to the start")
    for turn in (1, 2):
        press(page, "One turn on")
        expect_turn(page, turn)
    press(page, "One turn back")
    press(page, "Cards of dodger")
    expect_turn(page, 1, following=1)

    shot = next(number for number, turn in enumerate(GAME.turns, 1) if turn[1].shot)
    page.get_by_role("slider", name="Turn").fill(str(shot))
    expect_turn(page, shot, following=1)
    expect(page.locator(".beam.hit.seat-1")).to_have_count(1)
    expect(page.locator("[data-says]").nth(1)).to_contain_text("Hits veteran!")

    press(page, "Back to the start")
    page.get_by_label("Speed").select_option("8")
    press(page, "Play")
    expect(page.locator("[data-outcome]")).to_be_visible()
    expect(page.locator("[data-outcome]")).to_have_text(f"dodger wins in {len(GAME.turns)} turns!")
    expect(page.locator(".winners li").first).to_contain_text(f"{odds(*PROGRAMS).wins[0]:.0%}")
    assert fits(page, device)


def test_the_keyboard_drives_a_replay_which_waits_where_motion_is_turned_down(open_page):
    page = open_page(DESKTOP, reduced_motion="reduce")
    page.goto(LINK)
    expect(page.locator("[data-says]").first).to_have_text("Ready!")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    last = len(GAME.turns)
    for key, turn in (("ArrowRight", 1), ("End", last), ("ArrowRight", last), ("ArrowLeft", last - 1)):
        page.keyboard.press(key)
        expect_turn(page, turn)
    for key in ("Home", "+", "+", "-", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_label("Speed")).to_have_value("2")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


@both_widths
def test_a_visitor_adds_a_boss_and_a_photo_and_finds_a_game_they_lose(open_page, device):
    page = open_page(device, reduced_motion="reduce")
    page.goto("/simulator/")
    page.get_by_role("link", name="Add a bot").click()
    expect(page.get_by_role("heading", name="Pick a bot")).to_be_visible()
    assert fits(page, device)
    page.get_by_role("link", name="champion").click()
    page.get_by_role("link", name="in place of: veteran").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Use a photo").click()
    chooser.value.set_files(SAMPLE.path)
    expect(page.locator("[data-seat] .name")).to_contain_text(["Photo bot", "dodger", "champion"])
    expect(page.locator(".mind:visible [data-card]")).to_have_count(SAMPLE.program.size)
    expect(page.get_by_text("An estimate")).to_be_visible()
    assert fits(page, device)

    with page.expect_navigation():
        page.get_by_role("link", name="Show me a game I lose").click()
    page.keyboard.press("End")
    ending = page.locator("[data-outcome]").inner_text()
    assert ending.startswith(("dodger wins", "champion wins"))

    friend = open_page(device, reduced_motion="reduce")
    friend.goto(page.url)
    friend.keyboard.press("End")
    expect(friend.locator("[data-outcome]")).to_have_text(ending)
    assert friend.evaluate(ON_THE_BOARD) == page.evaluate(ON_THE_BOARD)
    expect(friend.locator("[data-seat]").first).to_contain_text("Secret cards")
