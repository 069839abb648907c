"""The week after the first lesson: work is set, and the teacher sees who has understood."""

import re

import pytest
from playwright.sync_api import expect

from leagues.teaching.work import STUCK_TRIES
from robots.engine import Program
from robots.missions import CHAPTERS, judge
from tablebots.kit.wording import say
from tests.fixtures.bench import choose, skip, type_cards
from tests.fixtures.browser import DESKTOP, SMALLEST_PHONE, sign_in
from vision.deck import program_png

pytestmark = pytest.mark.slow

FIRST, SECOND, THIRD = CHAPTERS[0].missions[:3]
WRONG = Program.from_text("step-back")
COMMENT = "Which way is the flag, <Ben>?"


def take_a_turn(tablet, slip):
    tablet.get_by_label("The code on your slip").fill(slip["code"])
    tablet.get_by_role("button", name="Let me in").click()
    expect(tablet.locator(".me bdi")).to_have_text(slip["name"])


def run(tablet, program):
    type_cards(tablet, program.to_text())
    with tablet.expect_response(re.compile("/run/")):
        choose(tablet, "Run")
    skip(tablet)


def cell(teacher, slip, mission):
    return teacher.locator(f"#progress a[href$='{slip['pupil']}/{mission.slug}/']")


def test_a_teacher_sets_a_chapter_follows_it_helps_one_pupil_and_writes_a_mission(site, open_page):
    organiser = site.register()
    slug = organiser.call("POST", "leagues/", {"name": "5B", "visibility": "private"})["slug"]
    ada, ben, cleo = organiser.call("POST", f"leagues/{slug}/pupils/", {"names": ["Ada", "Ben", "Cleo"]})["slips"]
    teacher, tablet = (open_page(device, reduced_motion="reduce") for device in (DESKTOP, SMALLEST_PHONE))
    sign_in(teacher, organiser.name)
    teacher.goto(f"/leagues/{slug}/class/")
    teacher.get_by_role("link", name="Set work").click()
    teacher.get_by_role("checkbox", name=CHAPTERS[0].title).check()
    teacher.get_by_label("To do by").fill("2999-03-01")
    teacher.get_by_role("button", name="Set this work").click()
    expect(teacher.get_by_text("6 missions are set.")).to_be_visible()
    teacher.get_by_role("link", name="Progress").click()
    expect(teacher.locator("#progress .cell-set")).to_have_count(18)
    cell(teacher, cleo, FIRST).focus()

    # Ada answers in the editor, and her second mission on paper.
    tablet.goto("/slip/")
    take_a_turn(tablet, ada)
    expect(tablet.locator(".to-do")).to_contain_text("By Fri 1 Mar")
    expect(tablet.get_by_role("link", name="Play", exact=True)).to_be_in_viewport(ratio=1)
    tablet.get_by_role("link", name="Play", exact=True).tap()
    run(tablet, FIRST.solution)
    expect(tablet.get_by_role("link", name="Next mission")).to_have_attribute("href", re.compile(SECOND.slug))
    tablet.goto("/")
    tablet.get_by_role("link", name="Answer on paper").tap()
    expect(tablet.get_by_text("Answer with a photo")).to_be_in_viewport(ratio=1)
    expect(tablet.get_by_role("heading", level=1)).to_have_text(SECOND.mission.title)
    tablet.wait_for_load_state()
    photo = {"name": "cards.png", "mimeType": "image/png", "buffer": program_png(SECOND.solution)}
    tablet.locator("input[type=file]").first.set_input_files(photo)
    for mission in FIRST, SECOND:
        expect(cell(teacher, ada, mission)).to_have_text("3★")
    expect(cell(teacher, cleo, FIRST)).to_be_focused()

    # Ben takes the tablet, and gets stuck.
    tablet.get_by_role("button", name="Switch").tap()
    take_a_turn(tablet, ben)
    expect(tablet.get_by_text("You have passed 0 of 6.")).to_be_visible()
    tablet.get_by_role("link", name=THIRD.mission.title).tap()
    for _try in range(STUCK_TRIES):
        run(tablet, WRONG)
        expect(tablet.locator(".bubble.bad")).to_be_visible()
    expect(cell(teacher, ben, THIRD)).to_have_accessible_name("Stuck after 4 tries.")
    teacher.locator("#stuck-now").get_by_role("link", name="Ben").click()
    expect(teacher.locator(".attempts > li")).to_have_count(STUCK_TRIES)
    failure = judge(THIRD.mission, WRONG).failure
    expect(teacher.locator("#game")).to_contain_text(say(failure.message))
    expect(teacher.locator("#game .flag")).to_have_count(len(THIRD.mission.goal.visit))
    teacher.get_by_label("Write a comment").fill(COMMENT)
    teacher.get_by_role("button", name="Send the comment").click()

    expect(tablet.get_by_text(COMMENT)).to_be_in_viewport(ratio=1)
    tablet.get_by_role("button", name="Got it").tap()
    expect(tablet.locator(".comment")).to_contain_text(COMMENT)
    run(tablet, THIRD.solution)
    expect(tablet.get_by_role("heading", name="Mission done!")).to_be_visible()
    teacher.get_by_role("link", name="Back to the grid").click()
    expect(cell(teacher, ben, THIRD)).to_have_accessible_name("Passed with 3 stars. It has a comment.")
    expect(teacher.get_by_text("Nobody is stuck just now.")).to_be_visible()

    # She writes a mission for Ben, the search proves it, and it joins the grid.
    teacher.get_by_role("link", name="Own missions").click()
    teacher.get_by_role("link", name="Write a mission").click()
    teacher.get_by_label("Title").fill("Ben's long walk")
    for name in ("Column 1, row 5", "Flag", "Column 1, row 1"):
        teacher.get_by_role("button", name=name, exact=True).click()
    teacher.get_by_role("button", name="Save the mission").click()
    teacher.get_by_role("button", name="Let the search try").click()
    teacher.set_viewport_size(SMALLEST_PHONE["viewport"])
    teacher.get_by_role("link", name="Set it").click()
    expect(teacher.get_by_role("checkbox", checked=True)).to_be_in_viewport()
    teacher.get_by_text("Only for some pupils").click()
    teacher.get_by_role("checkbox", name="Ben", exact=True).check()
    teacher.get_by_role("button", name="Set this work").click()
    teacher.get_by_role("link", name="Progress").click()
    tablet.goto("/")
    tablet.get_by_role("link", name="Ben's long walk").tap()
    run(tablet, Program.from_text("forward"))
    last_column = teacher.locator("#progress tbody td:nth-last-child(2)")
    expect(last_column).to_have_text(["", "3★", ""])
