import json

import pytest
from playwright.sync_api import expect

from robots.engine import Program
from tests.fixtures.bench import choose, skip, type_cards
from tests.fixtures.browser import SMALLEST_PHONE, sign_in
from vision.deck import program_png

pytestmark = pytest.mark.slow


def test_a_teacher_writes_a_mission_by_touch_and_keys_proves_it_both_ways_and_a_pupil_answers_on_paper(site, open_page):
    teacher = site.register()
    league = teacher.call("POST", "leagues/", {"name": "Year 5", "visibility": "private"})["slug"]
    [slip] = teacher.call("POST", f"leagues/{league}/pupils/", {"names": ["Ada"]})["slips"]
    page = open_page(SMALLEST_PHONE, reduced_motion="reduce")
    sign_in(page, teacher.name)

    def button(name):
        return page.get_by_role("button", name=name)

    page.goto(f"/leagues/{league}/class/missions/new/")
    page.get_by_label("Title").fill("Past the guard")
    for name in ("Column 1, row 5", "Column 2, row 2", "Column 2, row 2", "Column 1, row 4", "Add a rival"):
        button(name).tap()
    button("Column 5, row 5").tap()
    page.get_by_role("combobox", name="It plays like").select_option("typed")
    page.get_by_role("textbox", name="Its program").fill("turn-lift")
    page.get_by_role("button", name="Flag", exact=True).press("Enter")
    for key in ["Tab"] * 3 + ["ArrowUp"] * 5 + ["ArrowLeft"] * 4 + ["Space"]:
        page.keyboard.press(key)
    expect(button("Column 1, row 1, Flag")).to_be_focused()
    button("Save the mission").tap()
    expect(page.get_by_role("alert")).to_contain_text("Did you mean")
    page.get_by_role("textbox", name="Its program").fill("turn-left")
    button("Save the mission").tap()

    page.get_by_role("link", name="Pass it myself").tap()
    type_cards(page, "forward")
    choose(page, "Run")
    skip(page)
    page.get_by_role("link", name="Carry on").tap()
    expect(page.get_by_text("Ready to set")).to_be_visible()

    page.get_by_role("link", name="Change it").tap()
    page.get_by_label("Never crash or get hit").check()
    button("Save the mission").tap()
    button("Let the search try").tap()
    with page.expect_download() as saving:
        expect(page.get_by_text("Ready to set")).to_be_visible()
        page.get_by_role("link", name="Save as a file").tap()
    saved = json.loads(saving.value.path().read_text())
    assert saved["start"] == {"squares": [[0, 4], [0, 3]], "headings": "N", "life": 5}
    assert saved["rivals"] == [{"program": "turn-left\n", "squares": [[4, 4]], "headings": "S", "life": 5}]
    assert (saved["goal"], saved["solution"]) == ({"visit": [[0, 0]], "unharmed": True}, "forward\n")

    [own] = teacher.call("GET", f"leagues/{league}/own-missions/")["results"]
    page.goto("/slip/")
    page.get_by_label("The code on your slip").fill(slip["code"])
    page.get_by_label("The code on your slip").press("Enter")
    expect(page.locator(".me")).to_contain_text("Ada")
    page.goto(own["url"])
    photo = {"name": "cards.png", "mimeType": "image/png", "buffer": program_png(Program.from_text("forward"))}
    page.locator("input[type=file]").first.set_input_files(photo)
    expect(page.get_by_role("heading", name="Mission done!")).to_be_visible()
    teacher.call("DELETE", f"leagues/{league}/own-missions/{own['slug']}/")
    choose(page, "Back to my cards", "Run")
    expect(page.locator(".bubble")).to_contain_text("Ask your teacher")
