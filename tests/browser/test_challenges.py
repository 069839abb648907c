import pytest
from playwright.sync_api import expect

from robots.engine import HOUSE_BOTS, Program, odds
from tests.fixtures.browser import SMALLEST_PHONE, sign_in
from tests.fixtures.photos import SAMPLE

pytestmark = pytest.mark.slow
WALKER = HOUSE_BOTS["wall-walker"]


def test_a_friend_with_no_account_builds_and_photographs_answers_until_the_owner_ends_it(open_page, site):
    player = site.register()
    version = player.add_bot("Zappy", program=WALKER.to_json())
    owner, friend = open_page(SMALLEST_PHONE), open_page(SMALLEST_PHONE, reduced_motion="reduce")
    sign_in(owner, player.name)
    owner.goto(f"/bots/{version['bot']}/")
    owner.get_by_role("button", name="Challenge a friend").tap()
    expect(owner.get_by_role("img", name="QR code")).to_be_visible()
    link = owner.locator(".share .address").text_content()

    friend.goto(link)
    friend.get_by_role("link", name="Build a bot").tap()
    friend.locator("[data-lay=forward]").tap()
    friend.locator("[data-run]").tap()
    expect(friend.locator(".bubble")).to_contain_text("It beats Zappy in 0 of 100 games.")
    friend.get_by_role("button", name="Use this bot").tap()
    expect(friend.get_by_role("heading", name="Not yet!")).to_be_visible()
    friend.go_back()
    friend.locator("[data-lay=attack]").tap()
    friend.get_by_role("button", name="Use this bot").tap()
    expect(friend.get_by_role("heading", name="You beat Zappy!")).to_be_visible()
    expect(friend.locator(".verdict")).to_contain_text(f"wins {odds(Program.from_text('attack'), WALKER).wins[0]:.1%}")
    with friend.expect_file_chooser() as chooser:
        friend.get_by_text("Photograph my cards").tap()
    chooser.value.set_files(SAMPLE.path)
    expect(friend.locator(".verdict")).to_contain_text(f"wins {odds(SAMPLE.program, WALKER).wins[0]:.1%}")
    expect(friend.locator("[data-mind]")).to_have_count(1)

    owner.reload()
    expect(owner.locator(".matchup")).to_contain_text(["A visitor"])
    owner.on("dialog", lambda dialog: dialog.accept())
    owner.get_by_role("button", name="End this challenge").tap()
    expect(owner.get_by_role("heading", name="This challenge has ended")).to_be_visible()
    friend.goto(link)
    expect(friend.get_by_role("alert")).to_contain_text("has ended")
