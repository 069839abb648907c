"""A misunderstanding gets from a pupil's answer to the teacher's phone, and from there to her projector."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import SMALLEST_PHONE, sign_in

pytestmark = pytest.mark.slow

PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
SWAPPED = "enemy 1 2 3\n yes: attack\n no: edge 1\n  yes: forward\n  no: turn-right"


def test_one_tap_on_the_phone_puts_a_nameless_example_on_the_projector(site, open_page):
    teacher, pupil = site.register(), site.visitor()
    slug = teacher.call("POST", "leagues/", {"name": "5B", "visibility": "private"})["slug"]
    [slip] = teacher.call("POST", f"leagues/{slug}/pupils/", {"names": ["Adalind"]})["slips"]
    pupil.headers["Authorization"] = f"Token {pupil.call('POST', 'tokens/slip/', {'code': slip['code']})['token']}"
    phone, projector = open_page(SMALLEST_PHONE), open_page(PROJECTOR)
    for page, end in (phone, "class/"), (projector, "projector/"):
        sign_in(page, teacher.name)
        page.goto(f"/leagues/{slug}/{end}")

    pupil.call("POST", "missions/on-patrol/attempts/", {"program": SWAPPED})
    expect(phone.locator(".pupil.muddled")).to_contain_text("YES and NO swapped")
    phone.locator(".found", has_text="YES and NO swapped").get_by_role("button").click()
    example = projector.get_by_role("region", name="YES and NO swapped")
    expect(example.locator(".doubtful")).to_have_attribute("data-card", "2")
    assert "Adalind" not in example.inner_html()
    for part in example.locator(".board, [data-card], .example-question").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert example.locator(".doubtful").bounding_box()["height"] > 100
    example.get_by_role("button", name="Next turn").click()
    expect(example.locator("[data-says]")).to_have_text("Turns right.")

    phone.get_by_role("link", name="Leave it up").click()
    phone.locator(".found", has_text="Walks into walls").get_by_role("button").click()
    example = projector.get_by_role("region", name="Walks into walls")
    expect(example).to_be_visible()
    phone.get_by_role("button", name="Take it down").click()
    expect(phone.get_by_role("link", name="Status board")).to_be_visible()
    expect(example).to_have_count(0)
