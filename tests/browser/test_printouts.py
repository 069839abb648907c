"""Lessons, take-home pages and the grid, as Chromium prints them."""

import re

import pypdfium2
import pytest
from playwright.sync_api import expect

from robots.engine import BOSSES, Program
from robots.missions import CHAPTERS, MISSIONS
from tests.fixtures.browser import DESKTOP, sign_in

pytestmark = pytest.mark.slow


def printed(page):
    """Each sheet's text. Letter is the shorter paper, and a printout is as wide on it as on A4."""
    sheets = pypdfium2.PdfDocument(page.pdf(format="Letter"))
    assert page.evaluate("[...document.querySelectorAll('.printout')].every(one => one.scrollWidth <= one.clientWidth)")
    return [" ".join(sheet.get_textpage().get_text_range().split()) for sheet in sheets]


def test_a_teacher_finds_the_lessons_sets_one_and_prints_everything_a_page_at_a_time(site, open_page):
    organiser, teacher = site.register(), open_page(DESKTOP)
    slug = organiser.call("POST", "leagues/", {"name": "Printers", "visibility": "private"})["slug"]
    names = ["W" * 60, "Ada", "Ben"]
    slips = organiser.call("POST", f"leagues/{slug}/pupils/", {"names": names})["slips"]
    pupil = site.visitor()
    pupil.headers["Authorization"] = f"Token {pupil.call('POST', 'tokens/slip/', {'code': slips[0]['code']})['token']}"
    deep = Program("attack")
    for _row in range(31):
        deep = Program("coin", (), (Program("rest"), deep))
    for program in BOSSES["champion"], deep:
        pupil.add_bot("M" * 60, program=program.to_json())
    for chapter in CHAPTERS:
        first = chapter.missions[0]
        pupil.call("POST", f"missions/{first.slug}/attempts/", {"program": first.solution.to_json()})

    sign_in(teacher, organiser.name)
    teacher.goto("/")
    teacher.get_by_role("link", name="See the six lessons").click()
    teacher.get_by_role("link", name="Lesson 2").click()
    teacher.get_by_role("link", name="Open in “Printers”").click()
    teacher.get_by_role("button", name="Set this chapter").click()
    expect(teacher.get_by_text("6 missions are set.")).to_be_visible()
    expect(teacher.get_by_role("link", name="It is set")).to_be_visible()

    teacher.emulate_media(media="print")
    for chapter in CHAPTERS:
        number = chapter.number
        for end, headings in {
            "": [f"Lesson {number}"],
            "worksheet/": [f"Worksheet {number}"],
            "answers/": [f"Answers {number}", "Solutions"],
        }.items():
            teacher.goto(f"/leagues/{slug}/class/lessons/{chapter.slug}/{end}")
            sheets = printed(teacher)
            assert len(sheets) == len(headings), teacher.url
            assert all(map(str.startswith, sheets, headings)), teacher.url

    teacher.goto(f"/leagues/{slug}/class/take-home/")
    sheets = printed(teacher)
    assert [sheet[:3] for sheet in sheets] == [name[:3] for name in names]
    assert all(sheet.endswith("let me program you!") for sheet in sheets)

    teacher.goto(f"/leagues/{slug}/class/progress/?show=all")
    [sheet] = pypdfium2.PdfDocument(teacher.pdf(format="Letter", prefer_css_page_size=True))
    text = sheet.get_textpage()
    assert re.search(rf"Passed( \d){{{len(MISSIONS)}}}\s", text.get_text_range())
    assert max(text.get_charbox(place)[2] for place in range(text.count_chars())) < sheet.get_width()
    expect(teacher.locator(".no-print:visible")).to_have_count(0)
