import io
import re
import uuid
from inspect import unwrap
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import Locator, expect

from robots.engine import HOUSE_BOTS, Program, odds, trial
from tablebots.kit.tags import whole_percent
from tests.fixtures.bench import choose, expect_all_in_view, expect_cards, lit_cards, skip, spot, type_cards
from tests.fixtures.browser import DESKTOP, PHONE, SMALLEST_PHONE, sign_in, sign_up
from tests.fixtures.cast import PASSWORD
from vision.deck import program_png

pytestmark = pytest.mark.slow
both_widths = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])

LOOKOUT = "enemy 1 2 3\n  yes: attack\n  no: turn-right\n"


def expect_odds(page, text):
    chance = odds(Program.from_text(text), HOUSE_BOTS["dodger"]).wins[0]
    expect(page.locator("[data-opponent=dodger] [data-win]")).to_have_text(whole_percent(chance))
    expect(page.locator("[data-score] b")).to_have_text(whole_percent(trial(Program.from_text(text))))


def expect_saved(page, text, *, version):
    expect(page.get_by_text(f"Saved as version {version}.")).to_be_visible()
    assert Program.from_text(page.locator("pre").first.text_content()) == Program.from_text(text)


@both_widths
def test_a_visitor_builds_a_bot_and_loses_nothing_on_the_way_to_saving_it(open_page, device):
    page = open_page(device)
    page.goto("/editor/")
    choose(page, "Enemy", "1 2 3", "Attack")
    page.get_by_role("button", name="Log in to save").click()
    expect(page.get_by_text("Fill every empty spot").first).to_be_in_viewport(ratio=1)
    choose(page, "Turn right")
    expect_cards(page, LOOKOUT)
    expect_odds(page, LOOKOUT)
    choose(page, "Forward")
    expect_odds(page, LOOKOUT.replace("turn-right", "forward"))
    assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]

    page.get_by_label("Your bot's name").fill("Sparky")
    page.reload()
    choose(page, "Undo")
    expect_cards(page, LOOKOUT)
    page.get_by_text("Your chance against each bot").click()
    page.get_by_role("button", name="Watch a game against duelist").click()
    expect(page.locator("[data-seat] .name")).to_contain_text(["Draft", "duelist"])
    page.go_back()

    page.get_by_role("button", name="Log in to save").click()
    page.get_by_role("link", name="Make an account").click()
    page.get_by_label("Player name").fill(f"maker-{uuid.uuid4().hex[:8]}")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password", exact=True).press("Enter")
    expect_cards(page, LOOKOUT)
    page.get_by_role("button", name="Save my bot").click()
    expect_saved(page, LOOKOUT, version=1)
    expect(page.get_by_role("heading", name="Sparky")).to_be_visible()
    page.goto("/editor/")
    expect_cards(page, "?\n")


def test_a_visitors_cards_follow_them_through_the_header_and_are_never_the_next_persons(open_page):
    page = open_page()

    def press(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name).click()

    def build(card):
        page.goto("/editor/")
        expect_cards(page, "?\n")
        with page.expect_response("**/account/visitor/"):
            choose(page, card)

    build("Attack")
    page.goto("/rules/")
    name = sign_up(page)
    press("Log out")
    build("Forward")
    sign_in(page, name, path="/account/login/?next=/editor/")
    expect_cards(page, "attack\n")
    press("Yes, keep what I made")
    expect_cards(page, "forward\n")
    choose(page, "Undo", "Undo")
    expect_cards(page, "attack\n")

    press("Log out")
    build("Rest")
    sign_in(page, name)
    press("Log out")
    page.goto("/editor/")
    expect_cards(page, "?\n")


@both_widths
def test_the_tools_reshape_a_tree_and_undo_takes_each_step_back(open_page, device):
    page = open_page(device)
    page.goto("/editor/?house=wall-walker")
    steps = [
        (None, [], "edge 1\n  yes: turn-right\n  no: forward\n"),
        (None, ["Swap"], "edge 1\n  yes: forward\n  no: turn-right\n"),
        (None, ["Numbers", "3 4 5"], "edge 3 4 5\n  yes: forward\n  no: turn-right\n"),
        ("Turn right", ["Insert", "Coin"], "edge 3 4 5\n  yes: forward\n  no: coin\n    yes: ?\n    no: turn-right\n"),
        ("Coin, NO of", ["Move up"], "coin\n  yes: ?\n  no: turn-right\n"),
        ("Turn right", ["Copy", "Remove"], "coin\n  yes: ?\n  no: ?\n"),
        ("Empty spot, YES", ["Paste"], "coin\n  yes: turn-right\n  no: ?\n"),
    ]
    for card, buttons, text in steps:
        if card:
            spot(page, card).click()
        choose(page, *buttons)
        expect_cards(page, text)
    for _card, _buttons, text in reversed(steps[:-1]):
        choose(page, "Undo")
        expect_cards(page, text)
    choose(page, "Redo")
    expect_cards(page, steps[1][2])


def test_a_bot_is_built_with_the_keyboard_alone(open_page):
    page = open_page(DESKTOP)
    page.goto("/editor/")
    spot(page, "Empty spot").focus()
    for key in ("e", "1", "3", "ArrowDown", "a", "ArrowRight", "t", "ArrowUp", "t"):
        page.keyboard.press(key)
    expect_cards(page, LOOKOUT.replace("enemy 1 2 3", "threatened"))
    for key in ("Control+z", "ArrowDown", "ArrowRight", "Delete", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect_cards(page, LOOKOUT.replace("turn-right", "step-right"))
    expect(spot(page, "Step right")).to_be_focused()
    for _ in range(2):
        page.keyboard.press("Control+z")
    expect_cards(page, LOOKOUT)


@both_widths
def test_a_card_is_dragged_onto_the_table(open_page, device):
    page = open_page(device, reduced_motion="reduce")
    page.goto("/editor/?house=wall-walker")
    card, target = page.locator("[data-lay=attack]"), spot(page, "Forward")
    if device is DESKTOP:
        card.drag_to(target)
    else:
        card.scroll_into_view_if_needed()
        finger = page.context.new_cdp_session(page)
        for kind, box in (
            ("touchStart", card.bounding_box()),
            ("touchMove", target.bounding_box()),
            ("touchEnd", None),
        ):
            points = [{"x": box["x"] + 20, "y": box["y"] + 20}] if box else []
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect_cards(page, "edge 1\n  yes: turn-right\n  no: attack\n")


def test_typed_text_lays_the_cards_and_a_mistake_is_kept_and_explained(open_page):
    page = open_page(DESKTOP)
    page.goto("/editor/")
    type_cards(page, "Enemy 1-3\n yes: attack\n no: turn right")
    expect_odds(page, LOOKOUT)
    mistake = LOOKOUT.replace("attack", "atack")
    type_cards(page, mistake)
    page.reload()
    expect(page.locator("[data-text-fault]")).to_contain_text("Line 2")
    expect_cards(page, mistake)
    choose(page, "Undo")
    expect_cards(page, LOOKOUT)
    type_cards(page, "enemy 1 2 3\n  yes: edge\n    yes: ?\n    no: rest\n  no: ?\n")
    expect(spot(page, "Rest, NO of Edge")).to_be_visible()
    expect(spot(page, "Empty spot")).to_have_count(2)
    expect(page.locator("[data-text-fault]")).to_be_hidden()


def test_a_bot_fights_beside_its_cards_on_the_smallest_phone(open_page):
    page = open_page(SMALLEST_PHONE, reduced_motion="reduce")
    page.goto("/editor/")
    expect(page.locator("[data-lay]:visible")).to_have_count(5)
    choose(page, "Enemy", "1 2 3", "Attack", "Turn left")
    page.get_by_role("combobox", name="Rival").select_option("dodger")
    choose(page, "Run")
    wins = odds(Program.from_text(LOOKOUT.replace("right", "left")), HOUSE_BOTS["dodger"]).wins[0]
    expect(page.locator(".bubble")).to_contain_text(f"It beats dodger in {100 * wins:.0f} of 100 games.")
    skip(page)
    choose(page, "Show me a loss")
    skip(page)
    expect(page.locator(".bubble")).to_contain_text("It lost this one.")
    expect(page.locator(".board")).to_have_accessible_name(re.compile("Your bot is out. dodger is in column"))
    shot = "Yes" in page.locator("[data-say] .badge").inner_text()
    assert lit_cards(page) == sorted(["Enemy 1 2 3", "Attack" if shot else "Turn left"])
    expect_all_in_view(page)
    choose(page, "Rest")
    assert not lit_cards(page)
    page.reload()
    expect(page.locator("[data-lay]:visible")).to_have_count(16)


def test_two_tabs_keep_their_own_cards_and_a_third_finds_both(open_page):
    first = open_page(DESKTOP)
    sign_up(first)
    second = first.context.new_page()
    for tab in (first, second):
        tab.goto("/editor/")
    for tab, card in ((first, "Attack"), (second, "Forward")):
        choose(tab, card)
    for tab, text in ((first, "attack\n"), (second, "forward\n")):
        tab.reload()
        expect_cards(tab, text)
    first.close()
    third = second.context.new_page()
    third.goto("/editor/")
    expect_cards(third, "forward\n")
    choose(third, "Undo", "Undo")
    expect_cards(third, "attack\n")


def test_a_saved_bot_is_changed_watched_in_a_melee_and_saved_as_its_next_version(open_page, site):
    player = site.register()
    version = player.add_bot("Bolt", program="attack")
    page = open_page(DESKTOP, reduced_motion="reduce")
    sign_in(page, player.name)
    page.goto(f"/simulator/?bot=dodger&bot=crab&bot=duelist&version={version['id']}")
    page.get_by_role("link", name="Edit Bolt").click()
    choose(page, "Forward", "Use this bot")
    expect(page.locator("[data-seat] .name")).to_contain_text(["dodger", "crab", "duelist", "Bolt (changed)"])
    page.get_by_role("link", name="Edit Bolt").click()
    expect_cards(page, "forward\n")
    page.get_by_role("button", name="Save as a new version").click()
    expect(page.get_by_text("Saved as version 2.")).to_be_visible()
    expect(page.locator(".lineup li").nth(3)).to_contain_text(re.compile(r"Bolt\s*Version 2"))


def test_a_save_that_cannot_reach_the_site_keeps_the_cards_from_the_next_player(open_page):
    page = open_page(PHONE)
    name = sign_up(page)
    page.goto("/editor/")
    choose(page, "Rest")
    page.get_by_label("Your bot's name").fill("Sleepy")
    page.context.set_offline(True)
    page.get_by_role("button", name="Save my bot").click()
    expect(page.locator("[data-save-fault]")).to_contain_text("can't reach the site")
    page.context.set_offline(False)
    page.get_by_role("button", name="Log out").click()
    page.get_by_role("link", name="Log in").first.wait_for()
    page.goto("/editor/")
    expect_cards(page, "?\n")
    sign_in(page, name)
    page.goto("/editor/")
    expect_cards(page, "rest\n")


def test_what_stops_a_save_from_the_top_bar_comes_into_view(open_page):
    page = open_page(SMALLEST_PHONE, reduced_motion="reduce")
    page.add_init_script(path=Path(__file__).with_name("in_view.js"))
    sign_up(page)
    page.goto("/editor/")
    page.get_by_label("Your bot's name").fill("Sleepy")

    def save_and_see(words):
        page.evaluate("scrollTo(0, 0)")
        page.get_by_role("button", name="Save", exact=True).click()
        fault = page.get_by_text(words).filter(visible=True).first
        assert not fault.evaluate("(part) => probe.hidden(part)")

    choose(page, "Enemy", "1 2 3", "Attack")
    save_and_see("Fill every empty spot")
    choose(page, "Rest")
    page.route("**/editor/save/", lambda route: route.abort())
    save_and_see("can't reach the site")


def lookout_without_its_last_card():
    picture = Image.open(io.BytesIO(program_png(Program.from_text(LOOKOUT)))).convert("RGB")
    ImageDraw.Draw(picture).rectangle((picture.width / 2, picture.height / 2, *picture.size), "white")
    stream = io.BytesIO()
    picture.save(stream, "PNG")
    return stream.getvalue()


@both_widths
def test_a_photo_with_a_card_missing_is_corrected_beside_it(open_page, site, device):
    player = site.register()
    version = player.wait_until_read(player.add_bot("Gappy", photo=lookout_without_its_last_card()))
    assert version["status"] == "rejected"
    page = open_page(device)
    sign_in(page, player.name)
    page.goto(f"/editor/?version={version['id']}")
    assert page.get_by_role("img", name="Your photo").evaluate("photo => photo.naturalWidth") > 0
    expect(page.get_by_text("needs a NO card")).to_be_visible()
    expect_cards(page, LOOKOUT.replace("turn-right", "?"))
    for part in (page.get_by_role("img", name="Your photo"), page.locator(".tray")):
        expect(part).to_be_in_viewport(ratio=0.99)
    choose(page, "Turn right", "Run")
    expect_all_in_view(page)
    page.get_by_role("button", name="Save", exact=True).click()
    expect_saved(page, LOOKOUT, version=2)


def test_a_correction_starts_at_the_doubted_card_and_keeps_the_cards_that_hang_loose(open_page, site):
    player = site.register()
    unsure, rejected = (player.add_bot(name, program=LOOKOUT)["id"] for name in ("Unsure", "Rejected"))
    problems = [{"code": "covered", "message": "A thumb!", "card": 2}]
    found = [{"label": label, "parent": None, "branch": None} for label in ("set 1", "attack", "turn-right")]
    site.shell(
        f"versions = BotVersion.objects.filter; versions(pk='{unsure}').update(status='unsure', problems={problems}); "
        f"versions(pk='{rejected}').update(status='rejected', program_json=None, digest='', found_cards={found})"
    )
    page = open_page(PHONE)
    sign_in(page, player.name)
    page.goto(f"/editor/?version={unsure}")
    expect(spot(page, "Turn right")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("[data-say]")).to_contain_text("A thumb!")

    page.goto(f"/editor/?version={rejected}")
    expect(page.locator("[data-say]")).to_contain_text("lie loose")
    choose(page, "Coin", "Loose cards: Attack", "Loose cards: Turn right")
    expect_cards(page, "set 1\n  then: coin\n    yes: attack\n    no: turn-right\n")


def test_what_is_typed_before_the_editors_script_has_come_is_kept(open_page):
    page, held = open_page(DESKTOP), []
    sign_up(page)
    page.route(re.compile(r"/editor/bot\.(\w+\.)?js"), lambda route: held.append(route))
    page.goto("/editor/", wait_until="commit")
    fill, click = unwrap(Locator.fill), unwrap(Locator.click)
    fill(page.get_by_label("Your bot's name"), "Early bird")
    click(page.get_by_text("Type your cards"))
    fill(page.get_by_label("As text"), LOOKOUT)
    [script] = held
    script.continue_()
    expect_cards(page, LOOKOUT)
    page.get_by_role("button", name="Save my bot").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Early bird")
